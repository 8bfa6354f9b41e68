package io.emk.adapters.operator.ports;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * A self-signed certificate for one host, and a TLS context that serves it. The key never leaves memory, so it dies
 * with the process; the certificate lasts ten years, so that it needs no renewal before then.
 */
record ServingCertificate(String pem, SSLContext tls) {
    /** Trusts client certificates from the given authorities, and from no others. */
    static ServingCertificate create(String host, Collection<? extends Certificate> clientAuthorities)
            throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            X509Certificate certificate = sign(keys, host);

            char[] noPassword = new char[0];
            KeyStore own = emptyStore();
            own.setKeyEntry("webhook", keys.getPrivate(), noPassword, new Certificate[] {certificate});
            KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            identity.init(own, noPassword);

            KeyStore trusted = emptyStore();
            for (Certificate authority : clientAuthorities) {
                trusted.setCertificateEntry("authority-" + trusted.size(), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);

            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(identity.getKeyManagers(), trust.getTrustManagers(), null);
            String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded());
            return new ServingCertificate(
                    "-----BEGIN CERTIFICATE-----\n" + base64 + "\n-----END CERTIFICATE-----\n", tls);
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("No certificate could be made for %s: %s".formatted(host, e.getMessage()), e);
        }
    }

    private static X509Certificate sign(KeyPair keys, String host)
            throws GeneralSecurityException, IOException, OperatorCreationException {
        BigInteger serial = new BigInteger(127, new SecureRandom()).add(BigInteger.ONE);
        // Replicas share one bundle, in which each needs a name of its own.
        X500Name name = new X500Name("CN=emk-ports-" + serial.toString(16));
        GeneralName address =
                new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
        // The real time, since it is the API server that judges the dates; a day early, since its clock may lag.
        Instant now = Instant.now();
        Date from = Date.from(now.minus(Duration.ofDays(1)));
        Date until = Date.from(now.plus(Duration.ofDays(3650)));
        X509CertificateHolder signed = new JcaX509v3CertificateBuilder(
                        name, serial, from, until, name, keys.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(address))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
        return new JcaX509CertificateConverter().getCertificate(signed);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}

package io.emk.adapters.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A self-signed certificate for one host, and a TLS context that serves it. The key never leaves memory, so it dies
 * with the process; the certificate lasts ten years, so that it needs no renewal before then.
 *
 * <p>The JDK can sign and parse a certificate but has no public way to lay one out. The few fields of RFC 5280 that this
 * one needs are written here, which spares every host a 10 MB library.
 */
record ServingCertificate(String pem, SSLContext tls) {
    // Tags of ASN.1.
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OCTET_STRING = 0x04;
    private static final int UTF8_STRING = 0x0c;
    private static final int SEQUENCE = 0x30;
    private static final int SET = 0x31;
    private static final int DNS_NAME = 0x82;
    private static final int IP_ADDRESS = 0x87;
    private static final int VERSION = 0xa0;
    private static final int EXTENSIONS = 0xa3;

    // Encoded object identifiers.
    private static final String ECDSA_WITH_SHA256 = "06082a8648ce3d040302";
    private static final String COMMON_NAME = "0603550403";
    private static final String SUBJECT_ALTERNATIVE_NAME = "0603551d11";
    private static final String EXTENDED_KEY_USAGE = "0603551d25";
    private static final String SERVER_AUTHENTICATION = "06082b06010505070301";

    /** Takes a host as a URL spells it, and trusts client certificates from the given authorities and from no others. */
    static ServingCertificate create(String host, Collection<? extends Certificate> clientAuthorities)
            throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            Certificate certificate = CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(sign(keys, host)));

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
        } catch (GeneralSecurityException e) {
            throw new IOException("No certificate could be made for %s: %s".formatted(host, e.getMessage()), e);
        }
    }

    private static byte[] sign(KeyPair keys, String host) throws GeneralSecurityException, IOException {
        BigInteger serial = new BigInteger(127, new SecureRandom()).add(BigInteger.ONE);
        // Replicas share one bundle, in which each needs a name of its own.
        byte[] commonName = der(UTF8_STRING, ("emk-" + serial.toString(16)).getBytes(UTF_8));
        byte[] name = der(SEQUENCE, der(SET, der(SEQUENCE, hex(COMMON_NAME), commonName)));
        byte[] address = host.matches("\\[.*]|[0-9.]+")
                ? der(IP_ADDRESS, InetAddress.getByName(host).getAddress())
                : der(DNS_NAME, host.getBytes(UTF_8));
        // The real time, since it is the API server that judges the dates; a day early, since its clock may lag.
        Instant now = Instant.now();
        byte[] algorithm = der(SEQUENCE, hex(ECDSA_WITH_SHA256));
        byte[] content = der(
                SEQUENCE,
                der(VERSION, der(INTEGER, new byte[] {2})),
                der(INTEGER, serial.toByteArray()),
                algorithm,
                name,
                der(SEQUENCE, time(now.minus(Duration.ofDays(1))), time(now.plus(Duration.ofDays(3650)))),
                name,
                keys.getPublic().getEncoded(),
                der(
                        EXTENSIONS,
                        der(
                                SEQUENCE,
                                extension(EXTENDED_KEY_USAGE, hex(SERVER_AUTHENTICATION)),
                                extension(SUBJECT_ALTERNATIVE_NAME, address))));
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(content);
        return der(SEQUENCE, content, algorithm, der(BIT_STRING, new byte[] {0}, signer.sign()));
    }

    private static byte[] extension(String id, byte[] onlyItem) {
        return der(SEQUENCE, hex(id), der(OCTET_STRING, der(SEQUENCE, onlyItem)));
    }

    /** Years before 2050 must be written with two digits, as UTCTime, and later ones as GeneralizedTime. */
    private static byte[] time(Instant at) {
        String text =
                DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT).format(at.atOffset(ZoneOffset.UTC));
        return text.compareTo("2050") < 0
                ? der(0x17, text.substring(2).getBytes(UTF_8))
                : der(0x18, text.getBytes(UTF_8));
    }

    /** Returns a tag, a length of up to two bytes, and the parts. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}

package io.emk.adapters.operator.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.emk.adapters.operator.internal.WebServer.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebServerTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    @ParameterizedTest
    @CsvSource({
        "POST,/share,12345,200,20",
        "POST,/share,123456,413,limit of 5 bytes",
        "POST,/share,'',500,log",
        "POST,/share/more,1,404,Nothing",
        "GET,/share,'',405,POST",
        "GET,/refuse,'',400,why"
    })
    void eachRequestGetsItsStatus(String method, String path, String body, int status, String text) throws Exception {
        try (WebServer server = WebServer.http(loopback(0))) {
            server.post("/share", 5, bytes -> Reply.json(Integer.toString(100 / bytes.length)))
                    .get("/refuse", () -> {
                        throw new IllegalArgumentException("why");
                    });

            HttpResponse<String> response = CLIENT.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
                            .method(method, HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());

            assertThat(response.statusCode()).isEqualTo(status);
            assertThat(response.body()).contains(text);
        }
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        try (WebServer first = WebServer.http(loopback(0))) {
            assertThatIOException()
                    .isThrownBy(() -> WebServer.http(loopback(first.port())).close())
                    .withMessageContaining(":" + first.port());
        }
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}

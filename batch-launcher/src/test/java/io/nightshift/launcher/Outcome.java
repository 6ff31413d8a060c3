package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** How a command ended. */
record Outcome(int exitCode, String out, String err) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    Outcome exitedWith(int expected) {
        assertThat(exitCode).as("exit code of%n%s%n%s", out, err).isEqualTo(expected);
        return this;
    }

    /** Fails unless standard output is exactly one JSON value. */
    JsonNode json() {
        assertThat(out).isNotBlank();
        return JSON.readTree(out);
    }

    String text(String pointer) {
        return json().requiredAt(pointer).asString();
    }
}

package io.nightshift.runtime.internal.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.operations.Firing;
import io.nightshift.persistence.internal.NoticeStore;
import io.nightshift.persistence.internal.StoredFiring;
import io.nightshift.runtime.internal.Engine;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Posts failures and missed deadlines to the URL in the settings, through an outbox, at least once. */
final class Webhook {
    private static final System.Logger LOG = System.getLogger(Webhook.class.getName());
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Duration FIRST_RETRY = Duration.ofSeconds(30);

    /** The waits double, so these span about a day and a half. */
    private static final int MOST_ATTEMPTS = 13;

    private static final int NOTICES_PER_ROUND = 20;

    private final Engine engine;
    private final @Nullable URI target;
    private final Endings endings;

    Webhook(Engine engine) {
        this.engine = engine;
        this.target = engine.platform()
                .settings()
                .findSecret("webhook")
                .map(Webhook::target)
                .orElse(null);
        this.endings = new Endings(engine, "webhook");
    }

    /** The URL often holds the receiver's key, so no message quotes it. */
    private static URI target(String url) {
        try {
            var uri = new URI(url);
            if (url.matches("https?://.*") && uri.getHost() != null) {
                return uri;
            }
        } catch (URISyntaxException malformed) {
            // Refused below.
        }
        throw new InvalidRequestException("Setting 'webhook': expected an http or https URL.");
    }

    void missedDeadline(Firing firing) {
        add(
                "deadline-" + firing.id(),
                "deadline-missed",
                firing.job(),
                firing.executionId(),
                firing.schedule(),
                "Job '" + firing.job() + "' has missed its deadline. It was due at " + firing.dueAt() + " for '"
                        + firing.schedule() + "', and is " + requireNonNullElse(firing.status(), firing.state()) + "."
                        + (firing.note() == null ? "" : " " + firing.note()));
    }

    void refused(StoredFiring stored, String message) {
        Firing firing = stored.shown();
        String text = "Job '" + firing.job() + "' could not start for '" + firing.schedule() + "': " + message;
        LOG.log(System.Logger.Level.WARNING, text);
        add(
                "refused-" + firing.id() + "-" + stored.version(),
                "refused",
                firing.job(),
                firing.executionId(),
                firing.schedule(),
                text);
    }

    /** Makes a notice of each execution that has failed. */
    void noteFailures() {
        if (target == null) {
            return;
        }
        endings.read(ended -> {
            if (ended.status() == BatchStatus.FAILED) {
                add(
                        "failed-" + ended.executionId(),
                        "failed",
                        ended.jobName(),
                        ended.executionId(),
                        null,
                        "Job '" + ended.jobName() + "' failed in execution " + ended.executionId() + "."
                                + ended.failures().stream()
                                        .findFirst()
                                        .map(failure -> " " + failure.message())
                                        .orElse(""));
            }
        });
    }

    /** Attempts the notices that are due, up to the first that the receiver does not take. */
    void deliver() throws IOException {
        if (target == null) {
            return;
        }
        for (NoticeStore.Notice notice : notices().due(now(), NOTICES_PER_ROUND)) {
            if (notice.attempts() >= MOST_ATTEMPTS) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "The webhook never accepted this notice, which is given up: " + notice.body());
                notices().close(notice);
            } else if (notices().claim(notice, now().plus(FIRST_RETRY.multipliedBy(1L << notice.attempts())))) {
                post(target, notice.body());
                notices().close(notice);
            }
        }
    }

    private static void post(URI target, String body) throws IOException {
        // Unlike HttpClient, this leaves no thread behind when an application is undeployed.
        var connection = (HttpURLConnection) target.toURL().openConnection();
        try {
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setInstanceFollowRedirects(false);
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body.getBytes(UTF_8));
            }
            if (connection.getResponseCode() / 100 != 2) {
                throw new NightshiftException(
                        "The receiver answered " + connection.getResponseCode() + ". The notice will be sent again.");
            }
        } finally {
            connection.disconnect();
        }
    }

    private void add(
            String id, String event, String job, @Nullable Long executionId, @Nullable String schedule, String text) {
        if (target != null) {
            notices()
                    .add(
                            id,
                            "{\"id\":%s,\"event\":%s,\"job\":%s,\"executionId\":%s,\"schedule\":%s,\"time\":%s,\"text\":%s}"
                                    .formatted(
                                            quote(id),
                                            quote(event),
                                            quote(job),
                                            executionId,
                                            schedule == null ? null : quote(schedule),
                                            quote(now().toString()),
                                            quote(text)),
                            now());
        }
    }

    /** A JSON string in ASCII, which any database encoding can hold. */
    private static String quote(String text) {
        return text.chars()
                .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                        ? "\\u" + HexFormat.of().toHexDigits((char) c)
                        : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private NoticeStore notices() {
        return engine.platform().repository().operating().notices();
    }

    private Instant now() {
        return engine.platform().clock().instant();
    }
}

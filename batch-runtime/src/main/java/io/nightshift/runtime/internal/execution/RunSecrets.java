package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.Failure;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.spi.Passwords;
import io.nightshift.spi.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Keeps an execution's secret parameters, and the databases' passwords, out of all that is stored of it. */
public final class RunSecrets {
    private final Map<String, String> byName = new HashMap<>();
    private final Secrets parameters;
    private final Settings settings;

    RunSecrets(JobDefinition job, Map<String, String> values, Settings settings) {
        for (ParameterSpec spec : job.parameters()) {
            String value = values.get(spec.name());
            if (spec.isSecret() && value != null && !value.isEmpty()) {
                byName.put(spec.name(), value);
            }
        }
        this.parameters = Secrets.of(byName.values());
        this.settings = settings;
    }

    /** Masks the secret parameters. */
    public String mask(String text) {
        return parameters.mask(text);
    }

    /** Masks the passwords too, for text that may quote a driver. */
    public String maskDiagnostic(String text) {
        return Passwords.maskInUrls(settings.passwords().mask(mask(text)));
    }

    Failure mask(Failure failure) {
        String trace = failure.stackTrace();
        return new Failure(
                failure.step(),
                failure.partition(),
                maskDiagnostic(failure.message()),
                trace == null ? null : maskDiagnostic(trace));
    }

    public StepCommit.NewReject mask(StepCommit.NewReject reject) {
        String content = reject.content();
        return new StepCommit.NewReject(
                reject.phase(),
                mask(reject.position()),
                maskDiagnostic(reject.cause()),
                reject.header(),
                content == null ? null : mask(content));
    }

    /** A partition plan as it may be stored: with a marker for each secret that it passes on. */
    public @Nullable Properties @Nullable [] conceal(@Nullable Properties @Nullable [] plan) {
        return rewrite(plan, (text, secret) -> text.replace(secret.getValue(), marker(secret.getKey())));
    }

    /** Undoes {@link #conceal}, with the values that this execution was given. */
    public @Nullable Properties @Nullable [] reveal(@Nullable Properties @Nullable [] plan) {
        return rewrite(plan, (text, secret) -> text.replace(marker(secret.getKey()), secret.getValue()));
    }

    private @Nullable Properties @Nullable [] rewrite(
            @Nullable Properties @Nullable [] plan, BiFunction<String, Map.Entry<String, String>, String> change) {
        if (plan == null || byName.isEmpty()) {
            return plan;
        }
        var rewritten = new Properties[plan.length];
        for (int i = 0; i < plan.length; i++) {
            Map<String, String> values = PartitionPlans.of(plan, i);
            byName.entrySet().forEach(secret -> values.replaceAll((name, text) -> change.apply(text, secret)));
            rewritten[i] = new Properties();
            rewritten[i].putAll(values);
        }
        return rewritten;
    }

    private static String marker(String name) {
        return "\u2039" + name + "\u203a";
    }
}

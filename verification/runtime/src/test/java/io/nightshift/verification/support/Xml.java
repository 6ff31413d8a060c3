package io.nightshift.verification.support;

import io.nightshift.job.ArtifactFactory;
import io.nightshift.job.Job;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.listener.AbstractStepListener;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** A job written as XML, with lambdas for its artifacts. */
public record Xml(String body, Map<String, ArtifactFactory<?>> artifacts) implements Job {
    public static final String SKIP =
            "<skippable-exception-classes><include class='java.lang.IllegalArgumentException'/></skippable-exception-classes>";
    public static final String RETRY =
            "<retryable-exception-classes><include class='java.lang.IllegalArgumentException'/></retryable-exception-classes>";

    public static Xml job(String body) {
        return new Xml(body, Map.of());
    }

    /** One step, {@code load}, with the refs {@code reader}, {@code processor}, {@code writer} and {@code listener}. */
    public static Xml chunk(String attributes, String faults, boolean isolate) {
        return job("<step id='load'><properties><property name='nightshift.isolate' value='" + isolate
                        + "'/></properties><listeners><listener ref='listener'/></listeners><chunk " + attributes
                        + "><reader ref='reader'/><processor ref='processor'/><writer ref='writer'/>" + faults
                        + "</chunk></step>")
                .shared("processor", Rows.processor(item -> {}))
                .shared("listener", new AbstractStepListener() {})
                .shared("writer", Rows.plainWriter(item -> {}));
    }

    public Xml with(String ref, ArtifactFactory<?> factory) {
        var all = new HashMap<>(artifacts);
        all.put(ref, factory);
        return new Xml(body, all);
    }

    public Xml shared(String ref, Object artifact) {
        return with(ref, setup -> artifact);
    }

    public Xml reading(int last, Rows.Check check) {
        return with("reader", setup -> Rows.plainReader(last, check));
    }

    public Xml reading(int last) {
        return reading(last, item -> {});
    }

    public Xml batchlet(String ref, Callable<String> work) {
        return shared(ref, new AbstractBatchlet() {
            @Override
            public String process() throws Exception {
                return work.call();
            }
        });
    }

    public Xml tasklet(String ref, Tasklet tasklet) {
        return shared(ref, tasklet);
    }

    @Override
    public String name() {
        return "job";
    }

    @Override
    public String toXml() {
        return "<job id='job' xmlns='https://jakarta.ee/xml/ns/jakartaee' version='2.0'>" + body + "</job>";
    }
}

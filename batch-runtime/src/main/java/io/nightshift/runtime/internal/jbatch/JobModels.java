package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.context.impl.JobContextImpl;
import com.ibm.jbatch.container.context.impl.StepContextImpl;
import com.ibm.jbatch.container.jsl.ExecutionElement;
import com.ibm.jbatch.container.jsl.TransitionElement;
import com.ibm.jbatch.jsl.model.Analyzer;
import com.ibm.jbatch.jsl.model.Chunk;
import com.ibm.jbatch.jsl.model.Collector;
import com.ibm.jbatch.jsl.model.Decision;
import com.ibm.jbatch.jsl.model.End;
import com.ibm.jbatch.jsl.model.ExceptionClassFilter;
import com.ibm.jbatch.jsl.model.Fail;
import com.ibm.jbatch.jsl.model.Flow;
import com.ibm.jbatch.jsl.model.JSLJob;
import com.ibm.jbatch.jsl.model.JSLProperties;
import com.ibm.jbatch.jsl.model.Listener;
import com.ibm.jbatch.jsl.model.Listeners;
import com.ibm.jbatch.jsl.model.Next;
import com.ibm.jbatch.jsl.model.Partition;
import com.ibm.jbatch.jsl.model.Property;
import com.ibm.jbatch.jsl.model.Split;
import com.ibm.jbatch.jsl.model.Step;
import com.ibm.jbatch.jsl.model.Stop;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.runtime.internal.artifact.ArtifactLoader;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.StepStart;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Builds JBatch's model from substituted job XML. Each ref leads back to its element, and skip and retry limits are
 * left out, since Nightshift enforces them.
 */
final class JobModels {
    private final JobRun run;

    JobModels(JobRun run) {
        this.run = run;
    }

    JSLJob job() {
        Element element = run.admitted().job();
        var job = new JSLJob();
        job.setId(element.id());
        job.setProperties(properties(element.inside("properties")));
        job.setListeners(listeners(element.inside("listeners")));
        element.executables().forEach(child -> job.getExecutionElements().add(executable(child)));
        return job;
    }

    /** What JBatch makes of the job for each partition, here for a worker, on which the job itself does not run. */
    JSLJob partitionJob(StepKey partition) {
        Element element = run.admitted().job();
        var job = new JSLJob();
        job.setId(":" + run.instanceId() + ":" + partition.name() + ":" + partition.partition());
        job.setProperties(properties(element.inside("properties")));
        job.getProperties()
                .getPropertyList()
                .addAll(List.of(
                        property(JobContextImpl.TOP_LEVEL_JOB_NAME_PROP, element.id()),
                        property(JobContextImpl.TOP_LEVEL_INSTANCE_ID_PROP, Long.toString(run.instanceId())),
                        property(JobContextImpl.TOP_LEVEL_EXECUTION_ID_PROP, Long.toString(run.executionId()))));
        return job;
    }

    /** The step that one partition runs. */
    Step partition(Element element, long parentStepExecutionId) {
        Step step = work(element);
        element.child("partition")
                .flatMap(partition -> partition.child("collector"))
                .ifPresent(collector -> {
                    step.setPartition(new Partition());
                    step.getPartition().setCollector(artifact(collector, new Collector(), Collector::setRef));
                });
        step.getProperties()
                .getPropertyList()
                .add(property(StepContextImpl.TOP_LEVEL_STEP_EXECUTION_ID_PROP, Long.toString(parentStepExecutionId)));
        return step;
    }

    private ExecutionElement executable(Element element) {
        ExecutionElement model = switch (element.name()) {
            case "step" -> step(element);
            case "flow" -> flow(element);
            case "split" -> split(element);
            default -> decision(element);
        };
        element.children().stream()
                .filter(child -> child.attributes().containsKey("on"))
                .forEach(child -> model.getTransitionElements().add(transition(child)));
        return model;
    }

    private Step step(Element element) {
        Step step;
        if (StepStart.runsInPartitions(run, element)) {
            step = bare(element);
            step.setPartition(partitioning(element.child("partition").orElseThrow()));
        } else {
            step = work(element);
        }
        step.setNextFromAttribute(element.attribute("next"));
        step.setStartLimit(element.attribute("start-limit"));
        // A worker that takes a job over goes on with the same execution, in which no step runs twice.
        if (run.earlier()
                .attempt(new StepKey(element.id(), StepKey.WHOLE))
                .filter(run.steps()::hasBegun)
                .isEmpty()) {
            step.setAllowStartIfComplete(element.attribute("allow-start-if-complete"));
        }
        return step;
    }

    private Step bare(Element element) {
        var step = new Step();
        step.setId(element.id());
        step.setProperties(properties(element.inside("properties")));
        step.setListeners(listeners(element.inside("listeners")));
        return step;
    }

    private Step work(Element element) {
        Step step = bare(element);
        element.child("batchlet")
                .ifPresent(batchlet -> step.setBatchlet(artifact(
                        batchlet, new com.ibm.jbatch.jsl.model.Batchlet(), com.ibm.jbatch.jsl.model.Batchlet::setRef)));
        element.child("chunk").ifPresent(chunk -> {
            step.setChunk(chunk(chunk));
            if (!run.engine().artifacts().isolates(run.admitted().definition(), element)) {
                addStandardFaultHandling(step, chunk);
            }
        });
        return step;
    }

    private Chunk chunk(Element element) {
        var chunk = new Chunk();
        chunk.setCheckpointPolicy("custom");
        chunk.setReader(artifact(
                element.child("reader").orElseThrow(),
                new com.ibm.jbatch.jsl.model.ItemReader(),
                com.ibm.jbatch.jsl.model.ItemReader::setRef));
        chunk.setWriter(artifact(
                element.child("writer").orElseThrow(),
                new com.ibm.jbatch.jsl.model.ItemWriter(),
                com.ibm.jbatch.jsl.model.ItemWriter::setRef));
        chunk.setCheckpointAlgorithm(artifact(
                element.child("checkpoint-algorithm")
                        .filter(own -> element.text("checkpoint-policy").equals("custom"))
                        .orElse(ArtifactLoader.CHUNK_BOUNDS),
                new com.ibm.jbatch.jsl.model.CheckpointAlgorithm(),
                com.ibm.jbatch.jsl.model.CheckpointAlgorithm::setRef));
        return chunk;
    }

    private void addStandardFaultHandling(Step step, Element element) {
        Chunk chunk = step.getChunk();
        chunk.setProcessor(artifact(
                new Element("processor", Map.of(), List.of(), 0),
                new com.ibm.jbatch.jsl.model.ItemProcessor(),
                com.ibm.jbatch.jsl.model.ItemProcessor::setRef));
        chunk.setSkippableExceptionClasses(filter(element.inside("skippable-exception-classes")));
        chunk.setRetryableExceptionClasses(filter(element.inside("retryable-exception-classes")));
        chunk.setNoRollbackExceptionClasses(filter(element.inside("no-rollback-exception-classes")));
        step.getListeners()
                .getListenerList()
                .add(artifact(ArtifactLoader.FAULT_LISTENER, new Listener(), Listener::setRef));
    }

    private static ExceptionClassFilter filter(List<Element> rules) {
        var filter = new ExceptionClassFilter();
        for (Element rule : rules) {
            if (rule.is("include")) {
                var include = new ExceptionClassFilter.Include();
                include.setClazz(rule.text("class"));
                filter.getIncludeList().add(include);
            } else {
                var exclude = new ExceptionClassFilter.Exclude();
                exclude.setClazz(rule.text("class"));
                filter.getExcludeList().add(exclude);
            }
        }
        return filter;
    }

    private Partition partitioning(Element element) {
        var partition = new Partition();
        element.child("mapper")
                .ifPresent(mapper -> partition.setMapper(artifact(
                        mapper,
                        new com.ibm.jbatch.jsl.model.PartitionMapper(),
                        com.ibm.jbatch.jsl.model.PartitionMapper::setRef)));
        element.child("analyzer")
                .ifPresent(analyzer -> partition.setAnalyzer(artifact(analyzer, new Analyzer(), Analyzer::setRef)));
        element.child("reducer")
                .ifPresent(reducer -> partition.setReducer(artifact(
                        reducer,
                        new com.ibm.jbatch.jsl.model.PartitionReducer(),
                        com.ibm.jbatch.jsl.model.PartitionReducer::setRef)));
        element.child("plan").ifPresent(source -> {
            var plan = new com.ibm.jbatch.jsl.model.PartitionPlan();
            plan.setPartitions(source.attribute("partitions"));
            plan.setThreads(source.attribute("threads"));
            for (Element list : source.children()) {
                JSLProperties properties = properties(list.children());
                properties.setPartition(list.attribute("partition"));
                plan.getProperties().add(properties);
            }
            partition.setPlan(plan);
        });
        return partition;
    }

    private Flow flow(Element element) {
        var flow = new Flow();
        flow.setId(element.id());
        flow.setNextFromAttribute(element.attribute("next"));
        element.executables().forEach(child -> flow.getExecutionElements().add(executable(child)));
        return flow;
    }

    private Split split(Element element) {
        var split = new Split();
        split.setId(element.id());
        split.setNextFromAttribute(element.attribute("next"));
        element.executables().forEach(child -> split.getFlows().add((Flow) executable(child)));
        return split;
    }

    private Decision decision(Element element) {
        Decision decision = artifact(element, new Decision(), Decision::setRef);
        decision.setId(element.id());
        return decision;
    }

    private static TransitionElement transition(Element element) {
        TransitionElement transition = switch (element.name()) {
            case "next" -> with(new Next(), next -> next.setTo(element.text("to")));
            case "end" -> with(new End(), end -> end.setExitStatus(element.attribute("exit-status")));
            case "fail" -> with(new Fail(), fail -> fail.setExitStatus(element.attribute("exit-status")));
            default ->
                with(new Stop(), stop -> {
                    stop.setExitStatus(element.attribute("exit-status"));
                    stop.setRestart(element.attribute("restart"));
                });
        };
        transition.setOn(element.text("on"));
        return transition;
    }

    private Listeners listeners(List<Element> elements) {
        var listeners = new Listeners();
        elements.forEach(
                element -> listeners.getListenerList().add(artifact(element, new Listener(), Listener::setRef)));
        return listeners;
    }

    private static JSLProperties properties(List<Element> elements) {
        var properties = new JSLProperties();
        elements.forEach(
                element -> properties.getPropertyList().add(property(element.text("name"), element.text("value"))));
        return properties;
    }

    private static Property property(String name, String value) {
        var property = new Property();
        property.setName(name);
        property.setValue(value);
        return property;
    }

    private <T> T artifact(Element element, T model, BiConsumer<T, String> setRef) {
        return with(model, same -> setRef.accept(model, run.refFor(element)));
    }

    private static <T> T with(T model, Consumer<T> settings) {
        settings.accept(model);
        return model;
    }
}

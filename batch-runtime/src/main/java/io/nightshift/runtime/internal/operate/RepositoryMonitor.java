package io.nightshift.runtime.internal.operate;

import io.nightshift.operations.JobFlow;
import io.nightshift.operations.JobStatistics;
import io.nightshift.operations.LogLine;
import io.nightshift.operations.Monitor;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredParameter;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.launch.Operations;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Answers monitors from the repository, so that every process gives the same answers. */
record RepositoryMonitor(Engine engine) implements Monitor {
    @Override
    public List<JobStatistics> statistics() {
        engine.running().recoverOthers();
        return repository()
                .operating()
                .standings()
                .statistics(engine.catalog().namesById().keySet());
    }

    @Override
    public JobFlow flow(long executionId) {
        StoredExecution execution =
                repository().executions().find(executionId).orElseThrow(() -> Operations.noSuchExecution(executionId));
        StoredInstance instance =
                repository().instances().find(execution.instanceId()).orElseThrow();
        if (instance.purged() != null) {
            return new JobFlow(instance.deployedAs(), List.of());
        }
        Element job = engine.catalog()
                .asLastRun(instance)
                .resolve(StoredParameter.values(repository().executions().parameters(executionId)));
        return new JobFlow(instance.deployedAs(), nodes(job));
    }

    private static List<JobFlow.Node> nodes(Element parent) {
        return parent.executables().stream()
                .map(element -> new JobFlow.Node(
                        element.id(),
                        JobFlow.Kind.valueOf(element.name().toUpperCase(Locale.ROOT)),
                        edges(element),
                        nodes(element)))
                .toList();
    }

    private static List<JobFlow.Edge> edges(Element element) {
        return Stream.concat(
                        element.children("next").stream()
                                .map(next -> new JobFlow.Edge(next.text("on"), next.text("to"))),
                        Stream.ofNullable(element.attribute("next")).map(next -> new JobFlow.Edge("", next)))
                .toList();
    }

    @Override
    public List<LogLine> log(long executionId, long afterId, int limit) {
        return repository().operating().logs().page(executionId, afterId, Math.max(0, limit));
    }

    private Repository repository() {
        return engine.platform().repository();
    }
}

package io.nightshift.job;

import static io.nightshift.tasklet.RepeatStatus.FINISHED;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.item.ItemReader;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import jakarta.batch.api.Batchlet;
import jakarta.batch.api.chunk.listener.AbstractChunkListener;
import jakarta.batch.api.listener.AbstractJobListener;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class JobXmlTest {

    @Test
    void aJobMayHaveThousandsOfStepsInARow() throws Exception {
        JobBuilder job = new JobBuilder("long").start(step("s0"));
        for (int i = 1; i <= 5000; i++) {
            job.next(step("s" + i));
        }

        assertThat(valid(job.build())).contains("<step id=\"s4999\" next=\"s5000\">");
    }

    @Test
    void aChunkJobCompilesToReadableXml() throws Exception {
        Step load = new StepBuilder("load")
                .chunkFromParameter("chunk")
                .<String>reader(Artifact.named("lines").propertyFromParameter("path", "input"))
                .processor(String::length)
                .writer(lengths -> {})
                .skipLimit(10)
                .retry(IOException.class)
                .noRetry(FileNotFoundException.class)
                .backOff(Duration.ofMillis(50), Duration.ofMinutes(2))
                .build();
        Job job = new JobBuilder("lengths")
                .parameter(
                        ParameterSpec.of("input", ParameterType.PATH).required().identifying())
                .parameter(ParameterSpec.of("chunk", ParameterType.INTEGER).defaultsTo(100))
                .start(load)
                .next(step("report"))
                .build();

        assertThat(valid(job)).isEqualTo("""
                <?xml version="1.0" encoding="UTF-8"?>
                <job id="lengths" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
                  <properties>
                    <property name="nightshift.parameter.input" value="path; required; identifying"/>
                    <property name="nightshift.parameter.chunk" value="integer; default=100"/>
                  </properties>
                  <step id="load" next="report">
                    <properties>
                      <property name="nightshift.isolate" value="true"/>
                      <property name="nightshift.retry.backoff" value="50ms"/>
                      <property name="nightshift.retry.max-backoff" value="2m"/>
                    </properties>
                    <chunk item-count="#{jobParameters['chunk']}" skip-limit="10">
                      <reader ref="lines">
                        <properties>
                          <property name="path" value="#{jobParameters['input']}"/>
                        </properties>
                      </reader>
                      <processor ref="load.processor"/>
                      <writer ref="load.writer"/>
                      <skippable-exception-classes>
                        <include class="io.nightshift.item.BadItemException"/>
                      </skippable-exception-classes>
                      <retryable-exception-classes>
                        <include class="java.io.IOException"/>
                        <exclude class="java.io.FileNotFoundException"/>
                      </retryable-exception-classes>
                    </chunk>
                  </step>
                  <step id="report">
                    <batchlet ref="report.tasklet"/>
                  </step>
                </job>
                """);
        assertThat(job.artifacts()).containsOnlyKeys("load.processor", "load.writer", "report.tasklet");
    }

    @Test
    void everyElementIsValidAgainstTheStandardsSchema() throws Exception {
        Step parts = new StepBuilder("parts")
                .chunk(5)
                .readerFrom(setup -> ItemReader.of(List.of(1)))
                .processor(n -> n)
                .writer(items -> {})
                .checkpointAlgorithm(Artifact.named("algorithm").property("a", 1))
                .skip(IOException.class)
                .noSkip(EOFException.class)
                .skipLimit(1)
                .retry(IOException.class)
                .retryLimit(2)
                .totalRetryLimit(9)
                .concurrency(4)
                .listener(new AbstractChunkListener() {})
                .startLimit(2)
                .allowStartIfComplete(true)
                .timeout(Duration.ofHours(1))
                .transactionTimeout(Duration.ZERO)
                .promote("total")
                .partitions(Partitions.of(2)
                        .threads(1)
                        .reducer(Artifact.named("reducer"))
                        .analyzer(Artifact.named("analyzer"))
                        .collector(Artifact.named("collector")))
                .build();
        Step child = new StepBuilder("child")
                .job("other")
                .parameter("a", 1)
                .partitions(Partitions.from(setup -> List.of(Map.of("a", 1))))
                .build();
        Flow flow = new FlowBuilder("flow")
                .start(step("first"))
                .on("EMPTY")
                .end("NONE")
                .next(child)
                .build();
        Decision decision = Decision.of("decision", Artifact.named("decider").property("a", 1));
        Job job = new JobBuilder("all")
                .description("Everything")
                .exclusive()
                .preventRestart()
                .timeout(Duration.ofSeconds(90))
                .validator(parameters -> List.of())
                .listener(new AbstractJobListener() {})
                .split("both", parts, flow)
                .next(decision)
                .on("A")
                .end("DONE")
                .on("B")
                .fail("BAD")
                .on("C")
                .stop()
                .on("D")
                .stopAndRestart(step("later"))
                .build();

        assertThat(valid(job)).contains("restartable=\"false\"", "<flow id=\"parts.flow\">");
        assertThat(job.artifacts())
                .containsKeys("all.validator", "all.listener1", "parts.listener1", "child.mapper", "flow.end.tasklet");
    }

    @Test
    void theMostSpecificTransitionComesFirst() throws Exception {
        Job job = new JobBuilder("job")
                .start(step("a"))
                .on("*")
                .end()
                .on("C*")
                .end()
                .on("CO*D")
                .end()
                .on("C?T")
                .end()
                .on("CAT")
                .end()
                .build();

        assertThat(valid(job)).containsSubsequence("\"CAT\"", "\"C?T\"", "\"CO*D\"", "\"C*\"", "\"*\"");
    }

    @Test
    void textSurvivesTheXmlParserAndHoldsNoExpression() throws Exception {
        Job job = new JobBuilder("야간")
                .description("a\t<b> & \"c\"\r\n🌙 #{systemProperties['user.home']}")
                .start(step("a"))
                .build();

        var property = (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(valid(job))))
                .getElementsByTagName("property")
                .item(0);
        assertThat(property.getAttribute("value"))
                .isEqualTo("a\t<b> & \"c\"\r\n🌙 #{'#'}{systemProperties['user.home']}");
    }

    @Test
    void aBuiltStepIsNotChangedByItsBuilderOrByAJobThatUsesIt() {
        TaskletStepBuilder builder = new StepBuilder("a").tasklet(step -> FINISHED);
        Step step = builder.build();
        String before = new JobBuilder("job").start(step).build().toXml();

        builder.startLimit(1);
        new JobBuilder("other").start(step).next(step("b")).build();

        assertThat(new JobBuilder("job").start(step).build().toXml()).isEqualTo(before);
    }

    static Step step(String name) {
        return new StepBuilder(name).tasklet(step -> FINISHED).build();
    }

    private static String valid(Job job) throws Exception {
        SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                .newSchema(Batchlet.class.getResource("/xsd/jobXML_2_0.xsd"))
                .newValidator()
                .validate(new StreamSource(new StringReader(job.toXml())));
        return job.toXml();
    }
}

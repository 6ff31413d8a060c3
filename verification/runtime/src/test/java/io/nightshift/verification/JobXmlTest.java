package io.nightshift.verification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobOperations;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import io.nightshift.verification.support.Xml;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobXmlTest {
    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE);

    private static final String NAMESPACE = "https://jakarta.ee/xml/ns/jakartaee";
    private static final List<String> ECHOED = new CopyOnWriteArrayList<>();

    /** Notes its property. */
    @Named("echo")
    @Dependent
    public static class Echo extends AbstractBatchlet {
        @Inject
        @BatchProperty
        String text;

        @Override
        public String process() {
            ECHOED.add(text);
            return null;
        }
    }

    @BeforeEach
    void forget() {
        ECHOED.clear();
    }

    private static JobRequest file(byte[] bytes) throws IOException {
        return JobRequest.ofFile(Files.write(jobs.directory().resolve("job.xml"), bytes));
    }

    private static String echo(String namespace, String value, String after) {
        return "<job id='j' xmlns='" + namespace
                + "' version='2.0'><step id='s'><batchlet ref='echo'><properties><property name='text' value=\"" + value
                + "\"/></properties></batchlet>" + after + "</step></job>";
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-8,false", "ISO-8859-1,false", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"
    })
    void loadsInTheEncodingThatItDeclares(String encoding, boolean bom) throws IOException {
        String text = "aé".repeat(5000);
        String xml = (bom ? "\uFEFF" : "") + "<?xml version='1.0' encoding='" + encoding.replaceFirst("[LB]E", "")
                + "'?>" + echo(NAMESPACE, text, "");

        jobs.complete(file(xml.getBytes(Charset.forName(encoding))));

        assertThat(ECHOED).containsExactly(text);
    }

    @Test
    void loadsTheOlderNamespace() throws IOException {
        jobs.complete(file(echo("http://xmlns.jcp.org/xml/ns/javaee", "old", "").getBytes(UTF_8)));

        assertThat(ECHOED).containsExactly("old");
    }

    @Test
    void readsNoExternalEntity() throws IOException {
        Path other = Files.writeString(jobs.directory().resolve("other.txt"), "private");
        String xml = "<!DOCTYPE job [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>" + echo(NAMESPACE, "&e;", "");

        assertThat(jobs.launch(file(xml.getBytes(UTF_8)))).isInstanceOf(LaunchResult.Refused.class);
    }

    @Test
    void aValueIsNeverEvaluatedEvenInAPartition() throws IOException {
        String hostile = "#{systemProperties['user.dir']} ']} $1 \\";
        String xml = echo(
                NAMESPACE,
                "#{partitionPlan['p']}|#{jobParameters['a']}|#{jobParameters['b']}|#{jobParameters['none']}?:fallback;",
                "<partition><plan partitions='1'><properties partition='0'><property name='p' value=\"#{jobParameters['a']}\"/></properties></plan></partition>");

        jobs.complete(file(xml.getBytes(UTF_8)).with("a", hostile).with("b", "last"));

        assertThat(ECHOED).containsExactly(hostile + "|" + hostile + "|last|fallback");
    }

    @Test
    void everyProblemIsReportedWithItsLineBeforeAnyStepRuns() throws IOException {
        JobRequest request = file("""
                <job id='j' xmlns='https://jakarta.ee/xml/ns/jakartaee' version='2.0'>
                  <listeners><listener ref='com.example.Missing'/></listeners>
                  <step id='a' next='b'><batchlet ref='echo'/></step>
                  <step id='b' next='c'><batchlet ref='ecoh'/><next on='X' to='cc'/></step>
                  <step id='c' next='a'><batchlet ref='java.lang.String'/></step>
                  <step id='b'><chunk item-count="#{jobParameters['size']}"><reader ref='echo'/><writer ref='jdbcWriter'/></chunk></step>
                </job>""".getBytes(UTF_8)).with("size", "ten");

        List<String> problems = jobs.nightshift().operations().validate(request);

        assertThat(problems)
                .map(problem -> problem.substring(problem.indexOf("job.xml")))
                .satisfiesExactlyInAnyOrder(
                        problem -> assertThat(problem).contains("line 2", "no artifact 'com.example.Missing'"),
                        problem -> assertThat(problem).contains("line 4", "no artifact 'ecoh'", "Did you mean 'echo'?"),
                        problem -> assertThat(problem).contains("line 4", "leads to 'cc'"),
                        problem -> assertThat(problem).contains("line 5", "from 'c' to 'a' is a loop"),
                        problem -> assertThat(problem).contains("line 5", "cannot be a batchlet"),
                        problem -> assertThat(problem).contains("line 6", "'b' is already used on line 4"),
                        problem -> assertThat(problem).contains("line 6", "item-count", "\"ten\""),
                        problem -> assertThat(problem).contains("line 6", "cannot be a reader"));
        assertThat(jobs.launch(request)).isEqualTo(new LaunchResult.Refused(String.join("\n", problems)));
        assertThat(ECHOED).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "<step id='a'><batchlett ref='echo'/></step>|Did you mean 'batchlet'?",
                "<step id='a' nxet='b'><batchlet ref='echo'/></step>|Did you mean 'next'?",
                "<step id='a'><batchlet/></step>|needs the attribute 'ref'",
                "<step id='a'><batchlet ref='echo'></step>|not well-formed",
                "<step id='a'/>|needs either a <batchlet> or a <chunk>",
                "<properties><property name='nightshift.parameter.p' value='integr'/></properties><step id='a'><batchlet ref='echo'/></step>|Did you mean 'integer'?",
                "<step id='a'><properties><property name='nightshift.timout' value='1s'/></properties><batchlet ref='echo'/></step>|Did you mean 'nightshift.timeout'?"
            })
    void aMistakeIsNamed(String body, String expected) {
        assertThat(jobs.nightshift().operations().validate(JobRequest.of(Xml.job(body))))
                .singleElement()
                .asString()
                .contains("line 1", expected);
    }

    @Test
    void everyReadyJobIsValidWithoutItsParameters() {
        JobOperations operations = jobs.nightshift().operations();

        assertThat(operations.jobs())
                .extracting(JobDescription::name)
                .contains("hello", "import-csv")
                .filteredOn(name -> !name.equals("broken"))
                .allSatisfy(name ->
                        assertThat(operations.validate(JobRequest.of(name))).isEmpty());
    }
}

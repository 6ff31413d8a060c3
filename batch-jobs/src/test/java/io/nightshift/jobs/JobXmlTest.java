package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ready artifacts in a user's own job XML. */
final class JobXmlTest extends JobsTest {
    private static final String JOB = """
            <job id="own" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
              <step id="load" next="finish"><chunk>
                <reader ref="fixedWidthReader"><properties>
                  <property name="input" value="#{jobParameters['input']}"/>
                  <property name="fields" value="id:2"/>
                </properties></reader>
                <writer ref="jdbcWriter"><properties><property name="table" value="t"/></properties></writer>
              </chunk></step>
              <step id="finish"><batchlet ref="sqlTasklet"><properties>
                <property name="sql" value="delete from later"/>
              </properties></batchlet></step>
            </job>
            """;

    private static JobRequest own(String xml) {
        return JobRequest.ofFile(file("own.xml", xml)).with("input", file("in.txt", " 1\n 2\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name="fields" | name="feilds" | own.xml line 5: fixedWidthReader has no property 'feilds'. Did you mean 'fields'?
            name="table"  | name="target" | own.xml line 7: jdbcWriter has no property 'target'. It has create,
            name="sql"    | name="SQL"    | own.xml line 10: sqlTasklet has no property 'SQL'
            id:2          | id=6          | own.xml line 5: 'fields': expected NAME:WIDTH
            """)
    void aWrongPropertyIsRefusedWithItsLine(String right, String wrong, String message) {
        assertThat(jobs.launch(own(JOB.replace(right, wrong))))
                .isInstanceOfSatisfying(
                        LaunchResult.Refused.class,
                        refused -> assertThat(refused.message()).contains(message));
    }

    @Test
    void aResumeNoticesThatTheInputOfACompletedStepHasChanged() {
        jobs.execute("create table t (id integer)");
        JobRequest request = own(JOB);
        assertThat(failure(request)).contains("later");
        jobs.execute("create table later (id integer)");

        edit(path("in.txt"), "2", "3");
        assertThat(failure(request)).contains("in.txt has changed since step 'load'");

        edit(path("in.txt"), "3", "2");
        jobs.complete(request);
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void aReaderMayAcceptThatItsInputChangesAfterItsStep() {
        jobs.execute("create table t (id integer)");
        JobRequest request = own(JOB.replace("id:2\"/>", "id:2\"/><property name='accept-changed' value='true'/>"));
        failure(request);
        jobs.execute("create table later (id integer)");
        edit(path("in.txt"), "2", "3");

        jobs.complete(request);

        assertThat(rows()).containsExactly("1", "2");
    }

    private static JobRequest example(String page) throws IOException {
        String text = Files.readString(Path.of("../docs", page));
        String xml = text.substring(text.indexOf("<job "), text.indexOf("</job>") + "</job>".length());
        return JobRequest.ofFile(file(
                page + ".xml",
                xml.replace("done/", path("done") + "/")
                        .replace("members.jsonl", path("members.jsonl").toString())));
    }

    @Test
    void theManualsJobsRun() throws IOException {
        jobs.complete(example("artifacts.md")
                .with("input", file("a.txt", "%6s%-20s%12s\n".formatted(1, "Member 1", "2.50"))));
        jobs.complete(example("job-xml.md").with("input", file("m.csv", "id\n1\n")));

        assertThat(jobs.query("select * from account")).containsExactly("1|Member 1|2.50");
        assertThat(path("done/a.txt")).exists();
        assertThat(path("members.jsonl")).hasContent("{\"id\":\"1\"}");
    }
}

package io.nightshift.jobs.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Artifact;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.JobsTest;
import io.nightshift.jobs.Member;
import io.nightshift.launch.JobRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How output files come to be. */
final class FileOutputTest extends JobsTest {
    private static final List<Member> MEMBERS = Member.first(350);

    private static CsvWriter<Member> framed(String name) {
        return CsvWriter.<Member>to(path(name))
                .headerText("회원 명부")
                .footerText("합계 {count}")
                .rowsPerFile(100);
    }

    @Test
    void rollingFilesWithHeaderAndFooterAreThoseOfACleanRun() {
        jobs.complete(writing(MEMBERS, 30, () -> framed("clean/out.csv")));
        JobRequest request = writing(MEMBERS, 30, () -> framed("out.csv")).next();

        for (int item : new int[] {150, 301}) {
            jobs.failAtItem(item);
            failure(request);
            assertThat(files()).noneMatch(name -> name.startsWith("out"));
        }
        jobs.complete(request);

        assertThat(files())
                .containsExactly("clean", "out-00001.csv", "out-00002.csv", "out-00003.csv", "out-00004.csv");
        files().stream().skip(1).forEach(name -> assertThat(path(name)).hasSameBinaryContentAs(path("clean/" + name)));
        assertThat(read(path("out-00004.csv")))
                .startsWith("회원 명부\nid,name,amount,joined\n301,")
                .endsWith("\n합계 50\n");
    }

    @Test
    void overwritingRemovesTheSurplusFilesOfALongerOutput() {
        jobs.complete(writing(MEMBERS, 100, () -> framed("out.csv")));

        jobs.complete(
                writing(MEMBERS.subList(0, 100), 100, () -> framed("out.csv").overwrite(true))
                        .next());

        assertThat(files()).containsExactly("out-00001.csv");
    }

    @Test
    void aStaleOwnersWritesReachNothing() throws IOException {
        JobRequest request = writing(MEMBERS, 30, () -> JsonWriter.lines(path("out.jsonl")));
        jobs.failAtItem(100);
        failure(request);

        // The first owner's open file, written to while and after its successor works.
        try (FileChannel stale =
                FileChannel.open(path(files().get(0)).toFile().listFiles()[0].toPath(), StandardOpenOption.APPEND)) {
            jobs.failAtItem(200);
            failure(request);
            stale.write(ByteBuffer.allocate(100_000));
            jobs.complete(request);
            stale.write(ByteBuffer.allocate(100_000));
        }

        assertThat(readAll(JsonReader.of(path("out.jsonl"), Member.class))).isEqualTo(MEMBERS);
        assertThat(files()).containsExactly("out.jsonl");
    }

    @Test
    void aRestartRefusesAWrittenPartThatHasChanged() {
        JobRequest request = writing(MEMBERS, 30, () -> JsonWriter.lines(path("out.jsonl")));
        jobs.failAtItem(100);
        failure(request);

        edit(path(files().get(0)).toFile().listFiles()[0].toPath(), "2.25", "9.25");

        assertThat(failure(request)).contains("is missing or has changed", "--from");
        jobs.complete(request.from("write"));
        assertThat(readAll(JsonReader.of(path("out.jsonl"), Member.class))).isEqualTo(MEMBERS);
    }

    @Test
    void aFileThatAppearsMeanwhileIsKeptAndPublishingResumes() {
        JobRequest request = request(new StepBuilder("write")
                .chunk(100)
                .reader(ItemReader.of(MEMBERS))
                .processor(member -> {
                    if (member.id() == 350) {
                        file("out-00003.csv", "precious");
                    }
                    return member;
                })
                .writerFrom(setup -> framed("out.csv"))
                .build());
        assertThat(failure(request)).contains("out-00003.csv already exists");
        assertThat(read(path("out-00003.csv"))).isEqualTo("precious");

        assertThat(path("out-00003.csv").toFile().delete()).isTrue();
        jobs.complete(request);

        assertThat(files())
                .hasSize(4)
                .allSatisfy(name -> assertThat(read(path(name))).contains("합계"));
    }

    @Test
    void aSkippedItemLeavesNothingInTheFile() {
        List<Map<String, String>> items = Stream.of("a", "b", "too wide", "d")
                .map(name -> Map.of("name", name))
                .toList();

        jobs.complete(request(new StepBuilder("write")
                .chunk(4)
                .reader(ItemReader.of(items))
                .writer(FixedWidthWriter.to(path("out.txt"), "name:2").footerText("{count}"))
                .skip(BadItemException.class)
                .skipLimit(1)
                .build()));

        assertThat(read(path("out.txt"))).isEqualTo("a \nb \nd \n3\n");
    }

    @Test
    void eachFileGetsAPartitionAndEachPartitionAnOutput() {
        file("in/a.csv", "id\n1\n");
        file("in/b.csv", "id\n2\n");

        jobs.complete(request(new StepBuilder("convert")
                .chunk(10)
                .reader(Artifact.named("csvReader").propertyFromPartition("input", "file"))
                .writer(Artifact.named("jsonWriter").property("output", path("out.jsonl")))
                .partitions(Partitions.mappedBy(
                        Artifact.named("filesPartitionMapper").property("input", path("in/*.csv"))))
                .build()));

        assertThat(read(path("out-p0.jsonl")) + read(path("out-p1.jsonl")))
                .isEqualTo("{\"id\":\"1\"}\n{\"id\":\"2\"}\n");
    }
}

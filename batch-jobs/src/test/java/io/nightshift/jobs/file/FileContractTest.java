package io.nightshift.jobs.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.item.CompositeItemWriter;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.Child;
import io.nightshift.jobs.Contract;
import io.nightshift.jobs.Member;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The contract for every file format, with killed and frozen processes too. */
public final class FileContractTest extends Contract {
    private static final String FIELDS = "id:4:zeros, name:24, amount:8, joined:10";
    private static final Charset WIDE = Charset.forName("GB18030");

    private record Kind(
            String name, Function<Path, FileItemWriter<Member, ?>> writer, Function<Path, ItemReader<Member>> reader) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("out.csv", CsvWriter::to, file -> CsvReader.of(file, Member.class)),
            new Kind(
                    "out.csv.gz",
                    file -> CsvWriter.<Member>to(file).rowsPerFile(10),
                    file -> CsvReader.of(file, Member.class)),
            new Kind(
                    "out.tsv",
                    file -> CsvWriter.<Member>to(file).separator('\t').crlf().encoding(StandardCharsets.UTF_16),
                    file -> CsvReader.of(file, Member.class).encoding(StandardCharsets.UTF_16)),
            new Kind(
                    "chars.txt",
                    file -> FixedWidthWriter.to(file, FIELDS),
                    file -> FixedWidthReader.of(file, FIELDS, Member.class)),
            new Kind(
                    "bytes.txt",
                    file -> FixedWidthWriter.<Member>to(file, FIELDS)
                            .inBytes()
                            .encoding(WIDE)
                            .headerText("회원"),
                    file -> FixedWidthReader.of(file, FIELDS, Member.class)
                            .inBytes()
                            .encoding(WIDE)
                            .skipLines(1)),
            new Kind("out.jsonl", JsonWriter::lines, file -> JsonReader.of(file, Member.class)),
            new Kind(
                    "out.json",
                    file -> JsonWriter.<Member>array(file).rowsPerFile(15),
                    file -> JsonReader.of(file, Member.class)),
            new Kind(
                    "out.xml",
                    file -> XmlWriter.to(file, "members", "member"),
                    file -> XmlReader.of(file, Member.class)),
            new Kind("out.xlsx", XlsxWriter::to, file -> XlsxReader.of(file, Member.class)));

    @Override
    protected List<Subject> subjects() {
        return KINDS.stream()
                .map(kind -> subject(
                        kind.name(),
                        store -> {},
                        store -> kind.writer().apply(path(store).resolve(kind.name())),
                        store -> kind.reader().apply(path(store).resolve("*"))))
                .toList();
    }

    @Override
    protected Object content(String store) throws IOException {
        return filesIn(store);
    }

    static Map<String, String> filesIn(String store) throws IOException {
        var content = new TreeMap<String, String>();
        for (File file : path(store).toFile().listFiles()) {
            content.put(
                    file.getName(),
                    file.isFile() ? Files.readString(file.toPath(), StandardCharsets.ISO_8859_1) : "a directory");
        }
        return content;
    }

    /** Writes every format at once. It says when some have written the item {@code pause}, and then waits for a line. */
    public static final class AllFormats implements Supplier<JobRequest> {
        @Override
        public JobRequest get() {
            return request(new StepBuilder("all")
                    .chunk(7)
                    .reader(ItemReader.of(Member.first(100)))
                    .writerFrom(setup -> {
                        var writers = new ArrayList<ItemWriter<? super Member>>();
                        KINDS.forEach(kind -> writers.add(kind.writer()
                                .apply(setup.parameters().getPath("to").resolve(kind.name()))));
                        writers.add(KINDS.size() / 2, pausingAt(Long.getLong("pause", -1)));
                        return new CompositeItemWriter<Member>(writers);
                    })
                    .build());
        }

        private static JobRequest request(Step step) {
            return JobRequest.of(new JobBuilder("formats")
                    .parameter(ParameterSpec.of("to", ParameterType.PATH).identifying())
                    .start(step)
                    .build());
        }

        private static ItemWriter<Member> pausingAt(long id) {
            return items -> {
                if (items.stream().anyMatch(member -> member.id() == id)) {
                    System.out.println("paused");
                    System.in.read();
                }
            };
        }
    }

    static Process paused(long item, String... options) throws IOException {
        var all = new ArrayList<>(List.of(options));
        all.add("-Dpause=" + item);
        Process child = Child.start(all, jobs.url(), AllFormats.class.getName(), "to=" + path("faulty"));
        assertThat(child.inputReader().lines().anyMatch("paused"::equals)).isTrue();
        return child;
    }

    @Test
    void killedWritersGiveTheBytesOfACleanRun() throws Exception {
        jobs.complete(new AllFormats().get().with("to", path("clean")));

        for (int item : new Random(3).ints(2, 1, 100).sorted().toArray()) {
            assertThat(paused(item).destroyForcibly().waitFor()).isEqualTo(137);
            assertThat(filesIn("faulty").keySet()).allMatch(name -> name.startsWith("."));
        }
        jobs.complete(new AllFormats().get().with("to", path("faulty")));

        assertThat(filesIn("faulty")).isEqualTo(filesIn("clean"));
    }
}

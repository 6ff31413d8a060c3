package io.nightshift.jobs.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.IndexOptions;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Artifact;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.Contract;
import io.nightshift.jobs.Member;
import io.nightshift.testkit.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The MongoDB artifacts, on a private server. */
final class MongoTest extends Contract {
    private static Process server;
    private static MongoClient client;
    private static String uri;

    record Visit(Object id, int count) {}

    record Named(String id, String name) {}

    @BeforeAll
    static void startServer(@TempDir Path data) throws IOException {
        Path mongod = Programs.require("mongod");
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        server = new ProcessBuilder(
                        mongod.toString(),
                        "--dbpath",
                        data.toString(),
                        "--bind_ip",
                        "127.0.0.1",
                        "--port",
                        "" + port,
                        "--nounixsocket",
                        "--wiredTigerCacheSizeGB",
                        "0.25",
                        "--journalCommitInterval",
                        "5")
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile())
                .start();
        uri = "mongodb://127.0.0.1:" + port + "/test";
        client = MongoClients.create(uri);
    }

    @AfterAll
    static void stopServer() throws InterruptedException {
        if (server != null) {
            client.close();
            server.destroyForcibly().waitFor();
        }
    }

    @BeforeEach
    void emptyDatabase() {
        client.getDatabase("test").drop();
    }

    private static MongoCollection<Document> collection() {
        return client.getDatabase("test").getCollection("c");
    }

    private static void insert(int count, IntFunction<Document> document) {
        collection()
                .insertMany(IntStream.rangeClosed(1, count).mapToObj(document).toList());
    }

    @Override
    protected List<Subject> subjects() {
        return List.of(
                subject(
                        "find",
                        store -> {},
                        store -> MongoWriter.to(uri, store),
                        store -> MongoReader.of(uri, store, Member.class).pageSize(20)),
                subject(
                        "aggregation",
                        store -> {},
                        store -> MongoWriter.<Member>to(uri, store).key("id"),
                        store -> MongoReader.of(uri, store, Member.class)
                                .pipeline("[{$project: {_id: 0}}]")
                                .key("joined")
                                .pageSize(20)));
    }

    @Test
    void aDocumentOfTheWrongTypeIsSkippedByName() {
        insert(20, i -> new Document("_id", i).append("count", i == 15 ? "many" : i));
        var written = new ArrayList<Visit>();

        ExecutionSummary execution = jobs.complete(request(new StepBuilder("read")
                .chunk(4)
                .reader(MongoReader.of(uri, "c", Visit.class))
                .writer(written::addAll)
                .skip(BadItemException.class)
                .skipLimit(5)
                .build()));

        assertThat(written).hasSize(19);
        assertThat(jobs.rejects(execution))
                .extracting(Reject::position)
                .containsExactly("collection 'c' at {\"_id\": 15}");
    }

    @Test
    void keysOfMixedTypesLoseNoDocument() {
        insert(
                9,
                i -> new Document("_id", i % 3 == 0 ? new ObjectId() : i % 3 == 1 ? "$" + i : (Object) i)
                        .append("count", i));

        assertThat(readAll(MongoReader.of(uri, "c", Visit.class).pageSize(2)))
                .hasSize(9)
                .doesNotHaveDuplicates();
    }

    @Test
    void parametersAreBoundAndNeverParsed() {
        insert(6, i -> new Document("_id", i).append("userId", i % 2).append("name", i == 3 ? "\"}, $x" : "other"));
        file("uri", uri);
        var found = new ArrayList<Object>();

        jobs.complete(request(new StepBuilder("read")
                        .chunk(4)
                        .reader(Artifact.named("mongoReader")
                                .property("uri", "file:" + path("uri"))
                                .property("collection", "c")
                                .property("filter", "{userId: :id, name: {$in: [:name]}}")
                                .property("pipeline", "[{$project: {label: :label}}]")
                                .property("parameters", "id:integer"))
                        .writer(found::addAll)
                        .build())
                .with(Map.of("id", 1, "name", "\"}, $x", "label", "$name")));

        assertThat(found).containsExactly(Map.of("_id", 3, "label", "$name"));
    }

    @Test
    void aKeyThatRepeatsIsRefused() {
        insert(4, i -> new Document("tier", i % 2));

        assertThat(readFailure(MongoReader.of(uri, "c").key("tier"))).contains("The key 'tier'");
    }

    @Test
    void theWriterKeepsOtherFieldsAndSkipsADuplicate() {
        var id = new ObjectId();
        collection().insertOne(new Document("_id", id).append("other", 1));
        collection().createIndex(new Document("name", 1), new IndexOptions().unique(true));

        ExecutionSummary execution = jobs.complete(request(new StepBuilder("write")
                .chunk(4)
                .reader(ItemReader.of(
                        List.of(new Named(id.toHexString(), "a"), new Named("2", "a"), new Named("3", "b"))))
                .writer(MongoWriter.to(uri, "c"))
                .skip(BadItemException.class)
                .skipLimit(1)
                .build()));

        assertThat(execution.step("write").counts().skipped()).isEqualTo(1);
        assertThat(collection().find())
                .containsExactlyInAnyOrder(
                        new Document(Map.of("_id", id, "other", 1, "name", "a")),
                        new Document(Map.of("_id", "3", "name", "b")));
    }

    @Test
    void aCursorThatTheServerDropsIsOpenedAgain() {
        insert(10, i -> new Document("_id", i).append("count", 100 - i));
        var written = new ArrayList<Visit>();
        var dropped = new ArrayList<Object>();

        jobs.complete(request(new StepBuilder("read")
                .chunk(4)
                .reader(MongoReader.of(uri, "c", Visit.class).key("count").pageSize(3))
                .writer(items -> {
                    written.addAll(items);
                    dropped.addAll(dropCursors());
                })
                .build()));

        assertThat(dropped).isNotEmpty();
        assertThat(written).hasSize(10).doesNotHaveDuplicates();
    }

    private static List<Long> dropCursors() {
        List<Long> ids = client.getDatabase("admin")
                .aggregate(List.of(
                        Document.parse("{$currentOp: {idleCursors: true}}"),
                        Document.parse("{$match: {type: 'idleCursor', ns: 'test.c'}}")))
                .map(idle -> idle.get("cursor", Document.class).getLong("cursorId"))
                .into(new ArrayList<>());
        if (!ids.isEmpty()) {
            client.getDatabase("test").runCommand(new Document("killCursors", "c").append("cursors", ids));
        }
        return ids;
    }
}

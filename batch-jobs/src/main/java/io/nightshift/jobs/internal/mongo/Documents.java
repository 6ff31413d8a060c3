package io.nightshift.jobs.internal.mongo;

import com.mongodb.MongoCursorNotFoundException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.spi.ItemOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/** The results of some stages, in the order of a key and from after a given one. */
public final class Documents implements AutoCloseable {
    private static final JsonWriterSettings EXACT =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    private final MongoCollection<Document> collection;
    private final List<Document> stages;
    private final String key;
    private final boolean storedDocuments;
    private final int pageSize;
    private Header header = new Header(List.of(), Header.Style.JSON, BsonValues.notation());
    private @Nullable MongoCursor<RawBsonDocument> cursor;
    private @Nullable BsonValue last;

    /**
     * Reads nothing yet.
     *
     * @param storedDocuments whether the stages only filter, so that {@code _id} is known to be unique
     */
    public Documents(
            MongoCollection<Document> collection,
            List<Document> stages,
            String key,
            boolean storedDocuments,
            int pageSize) {
        this.collection = collection;
        this.stages = stages;
        this.key = key;
        this.storedDocuments = storedDocuments;
        this.pageSize = pageSize;
    }

    /** Begins after a {@link #lastKey}, or at the start for null. */
    public void start(@Nullable String after) {
        last = after == null ? null : BsonDocument.parse(after).get("key");
        if (!storedDocuments || !key.equals("_id")) {
            prove();
        }
    }

    public @Nullable Row next() {
        RawBsonDocument raw = fetch();
        if (raw == null) {
            return null;
        }
        BsonValue at = raw;
        for (String field : key.split("\\.", -1)) {
            at = at != null && at.isDocument() ? at.asDocument().get(field) : null;
        }
        if (at == null) {
            throw notUnique("none");
        }
        last = at;
        Document document = raw.decode(collection.getCodecRegistry().get(Document.class));
        header = header.with(List.copyOf(document.keySet()));
        return new Row(
                header, document.values().stream().map(BsonValues::fromBson).toArray(), new Origin(raw, at));
    }

    /** The key of the last document, with its exact type. */
    public Optional<String> lastKey() {
        return Optional.ofNullable(last).map(value -> new BsonDocument("key", value).toJson(EXACT));
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }

    /** One cursor serves the whole read: a query per page would sort all documents again unless an index has their order. */
    private @Nullable RawBsonDocument fetch() {
        if (cursor != null) {
            try {
                return cursor.hasNext() ? cursor.next() : null;
            } catch (MongoCursorNotFoundException e) {
                // The server drops a cursor that a slow step has left idle.
                close();
            }
        }
        cursor = query();
        return cursor.hasNext() ? cursor.next() : null;
    }

    private MongoCursor<RawBsonDocument> query() {
        var all = new ArrayList<>(stages);
        if (last != null) {
            // A plain $gt compares only within one type, and would lose the keys of all others.
            var beyond = new Document("$gt", List.of("$" + key, new Document("$literal", last)));
            all.add(new Document("$match", new Document("$expr", beyond)));
        }
        all.add(new Document("$sort", new Document(key, 1)));

        return collection
                .aggregate(all, RawBsonDocument.class)
                .allowDiskUse(true)
                .batchSize(pageSize)
                .cursor();
    }

    private void prove() {
        var all = new ArrayList<>(stages);
        all.add(new Document("$group", new Document("_id", "$" + key).append("n", new Document("$sum", 1))));
        all.add(Document.parse("{$match: {$or: [{n: {$gt: 1}}, {_id: {$type: 'array'}}]}}"));
        all.add(new Document("$limit", 1));
        Document fault = collection.aggregate(all).allowDiskUse(true).first();
        if (fault != null) {
            throw notUnique(String.valueOf(fault.get("_id")));
        }
    }

    private NightshiftException notUnique(String value) {
        return new NightshiftException("The key '" + key + "' does not tell the documents of '" + name() + "' apart: it"
                + " repeats, is missing or is an array (" + value
                + "), so some could be lost. Give a unique field as 'key'.");
    }

    private String name() {
        return collection.getNamespace().getCollectionName();
    }

    private final class Origin implements ItemOrigin {
        private final RawBsonDocument document;
        private final BsonValue at;

        Origin(RawBsonDocument document, BsonValue at) {
            this.document = document;
            this.at = at;
        }

        @Override
        public String position() {
            return "collection '" + name() + "' at " + new BsonDocument(key, at).toJson();
        }

        @Override
        public long size() {
            return document.getByteBuffer().remaining();
        }

        @Override
        public String content() {
            return document.toJson();
        }
    }
}

package io.nightshift.jobs.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemWriter;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.mongo.BsonValues;
import io.nightshift.spi.StepServices;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonMaximumSizeExceededException;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Upserts a chunk's items by key, in one bulk write. In job XML: {@code mongoWriter}.
 *
 * <p>MongoDB takes no part in the chunk's transaction, so a chunk may be written twice; by key, that leaves the same
 * documents. Fields that an item does not have stay as they are. With the default key, an item's {@code id} is the
 * document's {@code _id}; in a record or bean, a text of 24 hexadecimal digits there stands for an ObjectId.
 *
 * @param <T> the items: records, beans or maps
 */
public final class MongoWriter<T> extends MongoArtifact<MongoWriter<T>> implements ItemWriter<T> {
    private static final String ID = "_id";
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);
    // A bad value, a type mismatch, a changed _id, a failed validation, a duplicate key, a document too large.
    private static final Set<Integer> ITEM_FAULTS = Set.of(2, 14, 28, 53, 66, 121, 11_000, 10_334, 17_419, 17_420);

    private final Rows rows = new Rows();
    private @Nullable MongoCollection<Document> target;

    /** For job XML. */
    public MongoWriter() {}

    /**
     * Writes to a collection.
     *
     * @param uri a connection string, or {@code env:NAME} or {@code file:PATH} for where it is kept
     */
    public static <T> MongoWriter<T> to(String uri, String collection) {
        return new MongoWriter<T>().on(uri, collection);
    }

    /** The fields on which documents are matched. Default {@code _id}; give any others a unique index. */
    public MongoWriter<T> key(String... fields) {
        key = String.join(",", fields);
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        MongoCollection<Document> found = connect();
        // The checkpoint must never be ahead of what MongoDB would still have after a crash.
        target = found.withWriteConcern(found.getWriteConcern().withJournal(true));
    }

    @Override
    public void write(List<? extends T> items) {
        List<String> keyFields = Settings.list(key);
        List<UpdateOneModel<Document>> upserts =
                items.stream().map(item -> upsert(item, keyFields)).toList();
        StepServices.current().checkOwnership();
        try {
            requireNonNull(target).bulkWrite(upserts);
        } catch (MongoBulkWriteException e) {
            if (!e.getWriteErrors().isEmpty()
                    && ITEM_FAULTS.contains(e.getWriteErrors().get(0).getCode())) {
                throw new BadItemException(e.getWriteErrors().get(0).getMessage(), e);
            }
            throw e;
        } catch (BsonMaximumSizeExceededException e) {
            throw new BadItemException("the document is larger than MongoDB allows", e);
        }
    }

    private UpdateOneModel<Document> upsert(T item, List<String> keyFields) {
        Row row = rows.of(item);
        Document fields = BsonValues.document(row);
        var match = new Document();
        for (String field : keyFields) {
            int index = Header.find(field, row.header().names());
            String name = index < 0 ? field : row.header().names().get(index);
            Object value = field.equals(ID) ? fields.remove(name) : fields.get(name);
            if (value == null) {
                throw new BadItemException("field '" + name + "': expected a value to match on, found none");
            }
            boolean objectId = field.equals(ID)
                    && !(item instanceof Map)
                    && value instanceof String text
                    && ObjectId.isValid(text);
            match.put(
                    field.equals(ID) ? ID : name, new Document("$eq", objectId ? new ObjectId((String) value) : value));
        }
        for (String name : fields.keySet()) {
            if (name.isEmpty() || name.startsWith("$") || name.contains(".")) {
                throw new BadItemException(
                        "MongoDB would take the field name '" + name + "' for a path or an operator");
            }
        }
        return new UpdateOneModel<>(match, new Document("$set", fields), UPSERT);
    }
}

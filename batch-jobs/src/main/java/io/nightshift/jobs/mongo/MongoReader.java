package io.nightshift.jobs.mongo;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Mapping;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mongo.BoundJson;
import io.nightshift.jobs.internal.mongo.Documents;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the documents that a filter or an aggregation gives, in the order of a unique key. In job XML:
 * {@code mongoReader}.
 *
 * <p>Both are JSON with parameters, such as <code>{userId: :id}</code>, whose values are bound and never parsed. The
 * checkpoint is the last key read. Not thread-safe: use one per step or partition.
 *
 * @param <T> the items: records, beans or maps
 */
public final class MongoReader<T> extends MongoArtifact<MongoReader<T>> implements ItemReader<T> {
    @Inject
    @BatchProperty
    @Nullable
    String type;

    @Inject
    @BatchProperty
    @Nullable
    String filter;

    @Inject
    @BatchProperty
    @Nullable
    String pipeline;

    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    @Inject
    @BatchProperty(name = "page-size")
    String pageSize = "1000";

    private final QueryParameters values = new QueryParameters();
    private @Nullable Class<?> itemClass;
    private Mapping<T> mapping = Mapping.to(null, null);
    private @Nullable Documents documents;
    private @Nullable ItemOrigin last;
    private boolean ended;

    /** For job XML. */
    public MongoReader() {}

    /**
     * Reads a collection as records or beans.
     *
     * @param uri a connection string, or {@code env:NAME} or {@code file:PATH} for where it is kept
     */
    public static <T> MongoReader<T> of(String uri, String collection, Class<T> type) {
        MongoReader<T> reader = new MongoReader<T>().on(uri, collection);
        reader.itemClass = type;
        return reader;
    }

    /** Reads maps. */
    public static MongoReader<Map<String, @Nullable Object>> of(String uri, String collection) {
        return new MongoReader<Map<String, @Nullable Object>>().on(uri, collection);
    }

    public MongoReader<T> filter(String json) {
        filter = json;
        return this;
    }

    /** The stages of an aggregation, as a JSON array. Their results are put in the key's order. */
    public MongoReader<T> pipeline(String json) {
        pipeline = json;
        return this;
    }

    /** The field to order by. Default {@code _id}; any other is first proved unique. */
    public MongoReader<T> key(String field) {
        key = field;
        return this;
    }

    /** Binds a parameter. One that is not bound takes the job parameter of its name, as text. */
    public MongoReader<T> parameter(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    /** Default 1000. */
    public MongoReader<T> pageSize(int count) {
        pageSize = String.valueOf(count);
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        mapping = Mapping.to(itemClass, type);
        ended = checkpoint.get("ended", Boolean.class).orElse(false);
        var stages = new BoundJson(values.resolve(StepServices.current(), parameters)).stages(filter, pipeline);
        documents = new Documents(connect(), stages, key, pipeline == null, Settings.positive("page-size", pageSize));
        documents.start(checkpoint.get("key", String.class).orElse(null));
    }

    @Override
    public @Nullable T read() {
        Row row = ended ? null : requireNonNull(documents).next();
        ended = row == null;
        last = row == null ? null : row.origin();
        return row == null ? null : mapping.item(row);
    }

    @Override
    public @Nullable ItemOrigin origin() {
        return last;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        requireNonNull(documents).lastKey().ifPresent(json -> checkpoint.put("key", json));
        checkpoint.put("ended", ended);
    }

    @Override
    public void close() {
        if (documents != null) {
            documents.close();
        }
        super.close();
    }
}

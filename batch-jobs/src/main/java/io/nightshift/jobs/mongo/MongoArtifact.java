package io.nightshift.jobs.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import io.nightshift.NightshiftException;
import io.nightshift.item.ItemStream;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.spi.Secrets;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import org.bson.Document;
import org.bson.UuidRepresentation;
import org.jspecify.annotations.Nullable;

/**
 * What the MongoDB artifacts share: a collection, and a client that is open while the step runs.
 *
 * @param <A> the artifact itself, which each setter returns
 */
public abstract class MongoArtifact<A extends MongoArtifact<A>> implements ItemStream {
    @Inject
    @BatchProperty
    @Nullable
    String uri;

    @Inject
    @BatchProperty
    @Nullable
    String database;

    @Inject
    @BatchProperty
    @Nullable
    String collection;

    @Inject
    @BatchProperty
    String key = "_id";

    private @Nullable MongoClient client;

    MongoArtifact() {}

    /** The database, if the connection string names none. */
    public A database(String name) {
        database = name;
        return self();
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }

    final A on(String connectionString, String collectionName) {
        uri = connectionString;
        collection = collectionName;
        return self();
    }

    final MongoCollection<Document> connect() {
        ConnectionString server;
        try {
            server = new ConnectionString(Secrets.follow("Property 'uri'", Settings.required("uri", uri)));
        } catch (IllegalArgumentException e) {
            // Its message may repeat a password.
            throw new NightshiftException("'uri': expected a connection string such as mongodb://HOST/DATABASE.");
        }
        String name = Settings.required("database", database != null ? database : server.getDatabase());
        client = MongoClients.create(MongoClientSettings.builder()
                .uuidRepresentation(UuidRepresentation.STANDARD)
                .applyConnectionString(server)
                .build());
        return client.getDatabase(name).getCollection(Settings.required("collection", collection));
    }

    @SuppressWarnings("unchecked") // Every subclass is its own A.
    final A self() {
        return (A) this;
    }
}

package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.xml.XmlRecords;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one item from each element of a name, or from each child of the root. In job XML: {@code xmlReader}.
 *
 * <p>Attributes and child elements are the item's values; namespaces are not told apart. The document declares its own
 * encoding. No DTD or external entity is read.
 *
 * @param <T> the items: records, beans or maps
 */
public final class XmlReader<T> extends FileItemReader<T, XmlReader<T>> {
    @Inject
    @BatchProperty
    @Nullable
    String element;

    @Inject
    @BatchProperty
    @Nullable
    String lists;

    /** For job XML. */
    public XmlReader() {}

    /** Reads a file, or the files that match a glob, as records or beans. */
    public static <T> XmlReader<T> of(Path input, Class<T> type) {
        return new XmlReader<T>().reading(input, type);
    }

    /** Reads maps. */
    public static XmlReader<Map<String, @Nullable Object>> of(Path input) {
        return new XmlReader<Map<String, @Nullable Object>>().reading(input, Map.class);
    }

    /** The local name of the items' elements, at any depth. */
    public XmlReader<T> element(String name) {
        element = name;
        return this;
    }

    /** The children that are lists in a map even if they occur once. By default: those that some item of the file repeats. */
    public XmlReader<T> lists(String... names) {
        lists = String.join(",", names);
        return this;
    }

    @Override
    Records records(Input file, @Nullable String layout) throws IOException {
        String known = lists != null ? lists : layout;
        // A record or bean shows by its types what is a list.
        return new XmlRecords(
                file,
                element,
                known != null || !readsMaps() ? Settings.list(known) : XmlRecords.repeatedIn(file, element));
    }
}

package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.xml.XmlFormat;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.file.Path;

/**
 * Writes an XML document in UTF-8, with an element for each item. In job XML: {@code xmlWriter}.
 *
 * @param <T> the items: records, beans or maps
 */
public final class XmlWriter<T> extends FileItemWriter<T, XmlWriter<T>> {
    @Inject
    @BatchProperty
    String root = "items";

    @Inject
    @BatchProperty
    String element = "item";

    /** For job XML. */
    public XmlWriter() {}

    public static <T> XmlWriter<T> to(Path output, String root, String element) {
        XmlWriter<T> writer = new XmlWriter<T>().writingTo(output);
        writer.root = root;
        writer.element = element;
        return writer;
    }

    @Override
    Format format() {
        return new XmlFormat(root, element);
    }

    @Override
    String formatSettings() {
        return "root=" + root + " element=" + element;
    }
}

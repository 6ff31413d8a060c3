package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.output.Frame;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the writers of CSV and fixed-width files share: lines, with free text above and below them.
 *
 * @param <T> the items
 * @param <W> the writer itself, which each setter returns
 */
public abstract class LineItemWriter<T, W extends LineItemWriter<T, W>> extends FileItemWriter<T, W> {
    @Inject
    @BatchProperty
    String encoding = "UTF-8";

    @Inject
    @BatchProperty(name = "header-text")
    @Nullable
    String headerText;

    @Inject
    @BatchProperty(name = "footer-text")
    @Nullable
    String footerText;

    @Inject
    @BatchProperty(name = "line-end")
    String lineEnd = "lf";

    LineItemWriter() {}

    /** Default UTF-8. An item with a character that it lacks is a bad item. */
    public W encoding(Charset charset) {
        encoding = charset.name();
        return self();
    }

    /** A line at the top of each file. */
    public W headerText(String line) {
        headerText = line;
        return self();
    }

    /** A line at the bottom of each file, in which <code>{count}</code> stands for the number of its items. */
    public W footerText(String line) {
        footerText = line;
        return self();
    }

    /** Ends lines with CR LF rather than LF. */
    public W crlf() {
        lineEnd = "crlf";
        return self();
    }

    @Override
    final Charset charset() {
        return Settings.charset(encoding);
    }

    final Frame frame() {
        return new Frame(headerText, footerText, Settings.isSecond("line-end", lineEnd, "lf", "crlf") ? "\r\n" : "\n");
    }
}

package io.nightshift.jobs.internal.xml;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.jobs.internal.output.Format;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes one element for each row, with a child for each value that is not null. A list repeats its element. */
public final class XmlFormat implements Format {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*");

    private final String root;
    private final String element;
    private final Rows rows = new Rows();
    private final Set<String> checkedNames = new HashSet<>();

    public XmlFormat(String root, String element) {
        this.root = checked(root);
        this.element = checked(element);
    }

    @Override
    public void begin(StringBuilder out, Header columns) {
        out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<").append(root).append(">\n");
    }

    @Override
    public void row(StringBuilder out, Header columns, Row values, long index) {
        element(out.append("  "), element, values);
        out.append('\n');
    }

    @Override
    public void end(StringBuilder out, long count) {
        out.append("</").append(root).append(">\n");
    }

    @Override
    public boolean hasFixedColumns() {
        return false;
    }

    private void element(StringBuilder out, String name, @Nullable Object value) {
        if (value instanceof Collection<?> items) {
            items.forEach(item -> element(out, name, item));
        } else if (value != null) {
            out.append('<').append(checked(name)).append('>');
            if (Values.isNested(value)) {
                rows.of(value).forEach((child, content) -> element(out, child, content));
            } else if (Values.text(value).codePoints().allMatch(Xml::isLegal)) {
                Xml.escape(out, Values.text(value));
            } else {
                throw new BadItemException(new Unfit("characters that XML can hold").describe(name, value));
            }
            out.append("</").append(name).append('>');
        }
    }

    private String checked(String name) {
        if (!checkedNames.contains(name) && !NAME.matcher(name).matches()) {
            throw new NightshiftException("'" + name + "' cannot be the name of an XML element. Rename it.");
        } else if (checkedNames.size() < Limits.COLUMNS) {
            checkedNames.add(name);
        }
        return name;
    }
}

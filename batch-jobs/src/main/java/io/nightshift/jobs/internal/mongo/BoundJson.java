package io.nightshift.jobs.internal.mongo;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.json.JsonParseException;
import org.jspecify.annotations.Nullable;

/** Parses a filter or pipeline, and only then puts values where it has parameters such as {@code :id}. */
public final class BoundJson {
    private static final String MARK = "$nightshiftParameter";
    // A parameter stands where a value does: after a colon, a comma or a bracket.
    private static final Pattern PARAMETER = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'"
            + "|(?<before>[:,\\[]\\s*):(?<name>[A-Za-z_][\\w.-]*)");
    private static final Set<String> WITHOUT_EXPRESSIONS = Set.of("$match", "$limit", "$skip", "$sample");

    private final Function<String, @Nullable Object> values;

    public BoundJson(Function<String, @Nullable Object> values) {
        this.values = values;
    }

    /** The filter as a first stage, then the pipeline's. */
    public List<Document> stages(@Nullable String filter, @Nullable String pipeline) {
        var stages = new ArrayList<Document>();
        if (filter != null) {
            stages.addAll(parse("filter", "[{$match: " + filter + "}]"));
        }
        if (pipeline != null) {
            stages.addAll(parse("pipeline", pipeline));
        }
        if (stages.stream().anyMatch(stage -> stage.containsKey("$out") || stage.containsKey("$merge"))) {
            throw new NightshiftException("A reader's pipeline cannot have $out or $merge: only the writer saves.");
        }
        return stages;
    }

    private List<Document> parse(String property, String json) {
        String marked = PARAMETER
                .matcher(json)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(2) == null
                                ? found.group()
                                : found.group(1) + "{\"" + MARK + "\": \"" + found.group(2) + "\"}"));
        try {
            return Document.parse("{stages: " + marked + "}").getList("stages", Document.class).stream()
                    .map(stage -> (Document) requireNonNull(bind("", stage, true)))
                    .toList();
        } catch (JsonParseException | ClassCastException e) {
            throw new NightshiftException("'" + property + "' is not valid: " + e.getMessage(), e);
        }
    }

    /** @param expression whether a text that begins with $ would be taken for a field here */
    private @Nullable Object bind(String name, @Nullable Object node, boolean expression) {
        boolean within = name.equals("$expr") || (expression && !WITHOUT_EXPRESSIONS.contains(name));
        if (node instanceof List<?> items) {
            return items.stream().map(item -> bind(name, item, within)).toList();
        }
        if (!(node instanceof Document document)) {
            return node;
        }
        if (document.get(MARK) instanceof String parameter) {
            Object value = BsonValues.toBson(values.apply(parameter));
            return within
                    ? new Document("$literal", value)
                    : value instanceof Document && !name.startsWith("$") ? new Document("$eq", value) : value;
        }
        var bound = new Document();
        document.forEach((field, child) -> bound.put(field, bind(field, child, within)));
        return bound;
    }
}

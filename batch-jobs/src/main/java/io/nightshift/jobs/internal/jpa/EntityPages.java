package io.nightshift.jobs.internal.jpa;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.jpa.EntityKeys.KeyAttribute;
import io.nightshift.jobs.internal.sql.Dialect;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.jobs.internal.sql.NamedSql.Word;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Parameter;
import jakarta.persistence.Query;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's query for entities, rewritten to give them a page at a time in the order of a unique key. */
public final class EntityPages {
    private static final String LAST = "nightshiftLast";
    private static final Set<String> NO_ALIAS = Set.of("where", "join", "left", "inner", "order", "group");

    private final EntityKeys entity;
    private final boolean sql;
    private final String selection;
    private final List<KeyAttribute> keys;
    private final List<String> terms;
    private final Function<String, @Nullable Object> parameters;

    /**
     * Takes a query that is ready to page.
     *
     * @param selection the query, ending in a condition to which more can be added
     * @param terms the keys as the query names them
     */
    private EntityPages(
            EntityKeys entity,
            boolean sql,
            String selection,
            List<KeyAttribute> keys,
            List<String> terms,
            Function<String, @Nullable Object> parameters) {
        this.entity = entity;
        this.sql = sql;
        this.selection = selection;
        this.keys = keys;
        this.terms = terms;
        this.parameters = parameters;
    }

    public static EntityPages ofJpql(
            EntityKeys entity,
            @Nullable String query,
            List<String> order,
            Function<String, @Nullable Object> parameters) {
        String jpql = requireNonNullElse(query, "select e from " + entity.name() + " e")
                .strip();
        List<Word> words = outerWords(jpql);
        List<String> texts = words.stream().map(Word::text).toList();
        int from = texts.indexOf("from");
        int aliasAt = from > 0 ? from - 1 : texts.size() > 2 && texts.get(2).equals("as") ? 3 : 2;
        boolean plain = from == 0 || from == 2 || (from == 3 && texts.get(1).equals("distinct"));
        if (!plain || aliasAt >= words.size() || NO_ALIAS.contains(texts.get(aliasAt)) || hasClause(words, jpql)) {
            throw new NightshiftException(
                    "The query must select one entity by its alias, as in \"select m from Member m"
                            + " where ...\", without ORDER BY, GROUP BY or LIMIT. Give the order in the property 'key'.");
        }
        String alias =
                jpql.substring(words.get(aliasAt).start(), words.get(aliasAt).end());
        int where = texts.indexOf("where");
        String selection = where < 0
                ? jpql + " where 1 = 1"
                : jpql.substring(0, words.get(where).end()) + " ("
                        + jpql.substring(words.get(where).end()) + ")";
        List<KeyAttribute> keys = Stream.concat(order.stream().map(entity::attribute), entity.idKeys().stream())
                .distinct()
                .toList();
        return new EntityPages(
                entity,
                false,
                selection,
                keys,
                keys.stream().map(key -> alias + "." + key.path()).toList(),
                parameters);
    }

    /**
     * For a native query.
     *
     * @param idColumn null if the column is named as the id's attribute
     */
    public static EntityPages ofSql(
            EntityKeys entity, String query, @Nullable String idColumn, Function<String, @Nullable Object> parameters) {
        if (entity.idKeys().size() != 1) {
            throw new NightshiftException(entity.name() + " has a composite id. Read it with JPQL.");
        }
        String column = requireNonNullElse(idColumn, entity.idKeys().get(0).path());
        return new EntityPages(
                entity,
                true,
                "select * from (" + query.strip().replaceFirst(";+$", "") + "\n) q where 1 = 1",
                entity.idKeys(),
                List.of("q." + (column.matches("\\w+") ? column : Dialect.quote(column))),
                parameters);
    }

    /** Throws if a key before the id is null anywhere: a comparison would never find such an entity. */
    public void prove(EntityManager manager) {
        for (int i = 0; i < keys.size(); i++) {
            if (!entity.idKeys().contains(keys.get(i))
                    && !query(manager, " and " + terms.get(i) + " is null", 1)
                            .getResultList()
                            .isEmpty()) {
                throw nullKey(keys.get(i));
            }
        }
    }

    /**
     * The entities after a key.
     *
     * @param after empty for the first page
     */
    public List<?> page(EntityManager manager, List<Serializable> after, int size) {
        String condition = "";
        for (int i = after.size() - 1; i >= 0; i--) {
            String beyond = terms.get(i) + " > :" + LAST + i;
            // The first comparison alone lets the database use an index.
            condition = condition.isEmpty()
                    ? beyond
                    : terms.get(i) + " >= :" + LAST + i + " and (" + beyond + " or (" + condition + "))";
        }
        Query query = query(
                manager, (after.isEmpty() ? "" : " and " + condition) + " order by " + String.join(", ", terms), size);
        for (int i = 0; i < after.size(); i++) {
            query.setParameter(LAST + i, after.get(i));
        }
        List<?> page = query.getResultList();
        if (sql && !page.isEmpty()) {
            checkIdColumn(manager, page.getLast());
        }
        return page;
    }

    public List<Serializable> keyOf(Object found) {
        var values = new ArrayList<Serializable>(keys.size());
        for (KeyAttribute key : keys) {
            if (!(key.of(found) instanceof Serializable value)) {
                throw nullKey(key);
            }
            values.add(value);
        }
        return values;
    }

    public String describe(List<Serializable> key) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> keys.get(i).path() + "=" + key.get(i))
                .collect(Collectors.joining(", ", entity.name() + " at ", ""));
    }

    /** Paging by another column than the id's would lose entities in silence. */
    private void checkIdColumn(EntityManager manager, Object last) {
        List<Serializable> id = keyOf(last);
        List<?> again = query(manager, " and " + terms.get(0) + " = :" + LAST, 1)
                .setParameter(LAST, id.get(0))
                .getResultList();
        if (again.isEmpty() || !keyOf(again.get(0)).equals(id)) {
            throw new NightshiftException("The key " + terms.get(0).substring(2) + " is not the column of the id of "
                    + entity.name() + ", so entities could be lost. Name that column in the property 'key'.");
        }
    }

    private Query query(EntityManager manager, String rest, int limit) {
        Query query = sql
                ? manager.createNativeQuery(selection + rest, entity.javaType())
                : manager.createQuery(selection + rest, entity.javaType());
        for (Parameter<?> parameter : query.getParameters()) {
            String name = parameter.getName();
            if (name != null && !name.startsWith(LAST)) {
                Object value = parameters.apply(name);
                Class<?> type = parameter.getParameterType();
                query.setParameter(
                        name,
                        value instanceof String && type != null ? QueryParameters.convert(name, type, value) : value);
            }
        }
        return query.setMaxResults(limit).setHint("org.hibernate.readOnly", !entity.isFlat());
    }

    private NightshiftException nullKey(KeyAttribute key) {
        return new NightshiftException("The key '" + key.path() + "' is null for some " + entity.name()
                + ", so entities could be lost. Give a key that is never null.");
    }

    private static boolean hasClause(List<Word> words, String jpql) {
        return words.stream()
                .anyMatch(word -> jpql.substring(word.start())
                        .matches("(?is)((order|group)\\s+by|limit\\s+[\\d:]|offset\\s+[\\d:]|union\\s).*"));
    }

    /** Those outside brackets that are no attribute or parameter. */
    private static List<Word> outerWords(String jpql) {
        var outer = new ArrayList<Word>();
        int depth = 0;
        for (Word word : NamedSql.words(jpql)) {
            depth += word.text().equals("(") ? 1 : word.text().equals(")") ? -1 : 0;
            if (depth == 0 && (word.start() == 0 || ".:".indexOf(jpql.charAt(word.start() - 1)) < 0)) {
                outer.add(word);
            }
        }
        return outer;
    }
}

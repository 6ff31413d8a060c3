package io.nightshift.item;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.context.ExecutionContext;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Passes a stream's whole life on to delegates, each with a checkpoint of its own.
 *
 * <p>A delegate that is given more than once is opened once. To name a composite in job XML, subclass it as a
 * {@code @Named} bean whose {@code @Inject} constructor passes the delegates on.
 */
public abstract class CompositeItemStream implements ItemStream {

    private final Map<String, ItemStream> sections = new LinkedHashMap<>();

    /** Finds each delegate's checkpoint by its place in the list. */
    protected CompositeItemStream(List<? extends ItemStream> delegates) {
        for (int i = 0; i < delegates.size(); i++) {
            register(Integer.toString(i), delegates.get(i));
        }
        requireDelegates();
    }

    /** Finds each delegate's checkpoint by the text of its key. */
    protected <K extends Comparable<? super K>> CompositeItemStream(Map<K, ? extends ItemStream> delegates) {
        new TreeMap<K, ItemStream>(delegates).forEach((key, delegate) -> register(key.toString(), delegate));
        requireDelegates();
    }

    /** The delegates, each once, in the order in which they are opened. */
    public List<ItemStream> delegates() {
        return List.copyOf(sections.values());
    }

    @Override
    public void open(ExecutionContext checkpoint) throws Exception {
        for (var section : sections.entrySet()) {
            section.getValue().open(checkpoint.section(section.getKey()));
        }
    }

    @Override
    public void update(ExecutionContext checkpoint) throws Exception {
        for (var section : sections.entrySet()) {
            section.getValue().update(checkpoint.section(section.getKey()));
        }
    }

    @Override
    public void finish() throws Exception {
        for (ItemStream delegate : sections.values()) {
            delegate.finish();
        }
    }

    /** Closes every delegate, last first, even if some fail. */
    @Override
    public void close() throws Exception {
        closeFrom(sections.values().iterator());
    }

    /** The delegate for an item's key. */
    static <D> D choose(Map<?, D> delegates, @Nullable Object key, String role) {
        D delegate = key == null ? null : delegates.get(key);
        if (delegate == null) {
            List<String> known =
                    delegates.keySet().stream().map(String::valueOf).sorted().toList();
            throw new BadItemException(
                    "no " + role + " for its class: expected one of " + known + ", found \"" + key + "\"");
        }
        return delegate;
    }

    private static void closeFrom(Iterator<ItemStream> rest) throws Exception {
        if (rest.hasNext()) {
            try (AutoCloseable delegate = rest.next()::close) {
                closeFrom(rest);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal delegates are still two streams.
    private void register(String name, ItemStream delegate) {
        requireNonNull(delegate);
        if (sections.values().stream().noneMatch(known -> known == delegate) && sections.put(name, delegate) != null) {
            throw new InvalidRequestException("Two keys of a composite have the text \"" + name
                    + "\", so their delegates would share a checkpoint. Use keys whose text differs.");
        }
    }

    private void requireDelegates() {
        if (sections.isEmpty()) {
            throw new InvalidRequestException(
                    "A composite has no delegates, so its items would be lost. Give it some.");
        }
    }
}

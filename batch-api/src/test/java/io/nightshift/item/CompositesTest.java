package io.nightshift.item;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.context.ExecutionContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompositesTest {

    private final List<String> calls = new ArrayList<>();

    @Test
    void processorsRunInTurnUntilOneFilters() throws Exception {
        ItemProcessor<String, Integer> chain = new CompositeItemProcessor<String, String>(
                        String::strip, text -> text.isEmpty() ? null : text)
                .andThen(Integer::valueOf);

        assertThat(chain.process(" 12 ")).isEqualTo(12);
        assertThat(chain.process("  ")).isNull();
    }

    @Test
    void aClassifierChoosesTheProcessor() throws Exception {
        var signs = new ClassifierCompositeItemProcessor<Integer, String>(
                Integer::signum, Map.of(1, n -> "credit " + n, -1, n -> "debit " + -n));

        assertThat(signs.process(-5)).isEqualTo("debit 5");
        assertThatThrownBy(() -> signs.process(0))
                .isInstanceOf(BadItemException.class)
                .hasMessage("no processor for its class: expected one of [-1, 1], found \"0\"");
    }

    @Test
    void eachDelegateLivesTheWholeLifeWithItsOwnCheckpoint() throws Exception {
        var checkpoint = new ExecutionContext();
        ItemWriter<Integer> before = byParity();
        before.open(checkpoint);
        before.write(List.of(1, 2, 3));
        before.update(checkpoint);
        calls.clear();

        ItemWriter<Integer> resumed = byParity();
        resumed.open(checkpoint);
        resumed.write(List.of(4, 6));
        resumed.finish();
        resumed.close();

        assertThat(calls)
                .containsExactly(
                        "all opens at 3",
                        "even opens at 1",
                        "odd opens at 2",
                        "all writes [4, 6]",
                        "even writes [4, 6]",
                        "all finishes",
                        "even finishes",
                        "odd finishes",
                        "odd closes",
                        "even closes",
                        "all closes");
    }

    @Test
    void aWriterForSeveralClassesIsOpenedOnceAndGetsItsItemsInOrder() throws Exception {
        var rest = new Counting("rest");
        var writer = new ClassifierCompositeItemWriter<Integer>(
                n -> n % 3, Map.of(0, new Counting("third"), 1, rest, 2, rest));

        writer.open(new ExecutionContext());
        writer.write(List.of(1, 2, 3, 4));

        assertThat(calls)
                .containsExactly("third opens at 0", "rest opens at 0", "rest writes [1, 2, 4]", "third writes [3]");
    }

    @Test
    void aDelegateThatFailsToCloseDoesNotKeepTheOthersOpen() {
        var failing = new Counting("failing") {
            @Override
            public void close() {
                throw new IllegalStateException("cannot close");
            }
        };
        var writer = new CompositeItemWriter<Integer>(List.of(new Counting("a"), failing, new Counting("b")));

        assertThatThrownBy(writer::close).hasMessage("cannot close");
        assertThat(calls).containsExactly("b closes", "a closes");
    }

    @Test
    void aWriterWithoutDelegatesIsRefused() {
        assertThatThrownBy(() -> new CompositeItemWriter<>(List.of())).hasMessageContaining("would be lost");
    }

    private ItemWriter<Integer> byParity() {
        var split = new ClassifierCompositeItemWriter<Integer>(
                n -> n % 2, Map.of(0, new Counting("even"), 1, new Counting("odd")));
        return new CompositeItemWriter<>(List.of(new Counting("all"), split));
    }

    private class Counting implements ItemWriter<Number> {
        private final String name;
        private long count;

        Counting(String name) {
            this.name = name;
        }

        @Override
        public void open(ExecutionContext checkpoint) {
            count = checkpoint.getLong("count", 0);
            calls.add(name + " opens at " + count);
        }

        @Override
        public void write(List<? extends Number> items) {
            count += items.size();
            calls.add(name + " writes " + items);
        }

        @Override
        public void update(ExecutionContext checkpoint) {
            checkpoint.put("count", count);
        }

        @Override
        public void finish() {
            calls.add(name + " finishes");
        }

        @Override
        public void close() {
            calls.add(name + " closes");
        }
    }
}

package io.nightshift.item;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import org.junit.jupiter.api.Test;

class BeanValidatingItemProcessorTest {

    record Payment(
            @NotNull(message = "is required") String account,
            @Positive(message = "must be positive") long cents) {}

    private final BeanValidatingItemProcessor<Payment> processor = new BeanValidatingItemProcessor<>();

    @Test
    void passesAValidItemOn() {
        var payment = new Payment("A-1", 250);

        assertThat(processor.process(payment)).isSameAs(payment);
    }

    @Test
    void anInvalidItemIsBadAndEveryViolationIsNamed() {
        assertThatThrownBy(() -> processor.process(new Payment(null, -1)))
                .isInstanceOf(BadItemException.class)
                .hasMessage(
                        "field 'account': is required, found nothing; field 'cents': must be positive, found \"-1\"");
    }

    @Test
    void canFilterInvalidItemsInstead() throws Exception {
        assertThat(processor.filtering().process(new Payment("A-1", 0))).isNull();
        assertThat(processor.filtering().process(new Payment("A-1", 1))).isNotNull();
    }
}

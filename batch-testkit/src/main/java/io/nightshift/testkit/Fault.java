package io.nightshift.testkit;

import io.nightshift.NightshiftException;
import io.nightshift.spi.StepObserver;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failure to {@linkplain JobTester#inject inject} into a running step. Immutable. */
public final class Fault {

    private final StepObserver.Point point;
    private final long number;
    private final @Nullable String step;
    private final int times;
    private final @Nullable Supplier<? extends Exception> exception;

    private Fault(
            StepObserver.Point point,
            long number,
            @Nullable String step,
            int times,
            @Nullable Supplier<? extends Exception> exception) {
        if (number < 1 || times < 1) {
            throw new IllegalArgumentException("Items, commits and times count from 1.");
        }
        this.point = point;
        this.number = number;
        this.step = step;
        this.times = times;
        this.exception = exception;
    }

    /**
     * Fails the first step that comes to this point, once, whatever its skip and retry rules say.
     *
     * @param number the item's number in its step or partition, or the commit's number in its attempt; from 1
     */
    public static Fault at(StepObserver.Point point, long number) {
        return new Fault(point, number, null, 1, null);
    }

    /** Strikes only in this step. */
    public Fault inStep(String name) {
        return new Fault(point, number, name, times, exception);
    }

    /** Strikes the first {@code count} times that the point is reached. */
    public Fault times(int count) {
        return new Fault(point, number, step, count, exception);
    }

    /** Throws this exception, which the step's skip and retry rules judge as they would the artifact's own. */
    public Fault throwing(Supplier<? extends Exception> thrown) {
        return new Fault(point, number, step, times, thrown);
    }

    int strikes() {
        return times;
    }

    boolean matches(StepObserver.Point reached, String inStep, long atNumber) {
        return point == reached && number == atNumber && (step == null || step.equals(inStep));
    }

    Exception exception() {
        return exception == null ? new NightshiftException("The test injected a failure " + this) : exception.get();
    }

    @Override
    public String toString() {
        String where = switch (point) {
            case READ -> "after reading item ";
            case PROCESS -> "before processing item ";
            case WRITE -> "after writing item ";
            case BEFORE_COMMIT -> "before commit ";
            case AFTER_COMMIT -> "after commit ";
        };
        return where + number + (step == null ? "" : " of step '" + step + "'");
    }
}

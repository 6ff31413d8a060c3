package io.nightshift.jobs.tasklet;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.spi.Names;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.inject.Inject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls a public method of a CDI bean, in the step's transaction. In job XML: {@code methodTasklet}.
 *
 * <p>Each argument names a job parameter or context value, which is converted to the method's type. A method that
 * returns a {@link RepeatStatus} is called until it is finished; a text that it returns is the step's exit status.
 */
public final class MethodTasklet implements Tasklet {
    @Inject
    @BatchProperty
    @Nullable
    String bean;

    @Inject
    @BatchProperty
    @Nullable
    String method;

    @Inject
    @BatchProperty
    @Nullable
    String arguments;

    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    /** For job XML. */
    public MethodTasklet() {}

    /**
     * Calls a method with the values of these parameters.
     *
     * @param bean the bean's name, or its class's
     */
    public static MethodTasklet of(String bean, String method, String... arguments) {
        var tasklet = new MethodTasklet();
        tasklet.bean = bean;
        tasklet.method = method;
        tasklet.arguments = String.join(",", arguments);
        return tasklet;
    }

    @Override
    public RepeatStatus execute(StepContribution step) throws Exception {
        BeanManager beans = CDI.current().getBeanManager();
        Bean<?> target = find(beans, Settings.required("bean", bean));
        List<String> names = Settings.list(arguments);
        Method callee = callee(target, Settings.required("method", method), names.size());
        Function<String, @Nullable Object> known = new QueryParameters().resolve(StepServices.current(), parameters);
        @Nullable Object[] values = new Object[names.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = known.apply(names.get(i));
            values[i] =
                    value == null ? null : QueryParameters.convert(names.get(i), callee.getParameterTypes()[i], value);
        }
        CreationalContext<?> creation = beans.createCreationalContext(target);
        try {
            Object result = callee.invoke(beans.getReference(target, Object.class, creation), values);
            if (result instanceof String status) {
                step.setExitStatus(status);
            }
            return result instanceof RepeatStatus status ? status : RepeatStatus.FINISHED;
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } finally {
            creation.release();
        }
    }

    private static Bean<?> find(BeanManager beans, String name) {
        Set<Bean<?>> named = beans.getBeans(name);
        Bean<?> found = beans.resolve(
                named.isEmpty() && name.contains(".") ? beans.getBeans(Settings.type("bean", name)) : named);
        if (found == null) {
            throw Settings.invalid("bean", "the name or class of a CDI bean", name);
        }
        return found;
    }

    private static Method callee(Bean<?> target, String name, int arguments) {
        List<Method> all = target.getTypes().stream()
                .flatMap(type -> type instanceof Class<?> plain && plain != Object.class
                        ? Arrays.stream(plain.getMethods())
                        : Stream.empty())
                .filter(candidate -> candidate.getDeclaringClass() != Object.class && !candidate.isBridge())
                .toList();
        List<Method> matches = all.stream()
                .filter(candidate -> candidate.getName().equals(name) && candidate.getParameterCount() == arguments)
                .toList();
        if (matches.stream()
                        .map(match -> List.of(match.getParameterTypes()))
                        .distinct()
                        .count()
                != 1) {
            throw new NightshiftException(
                    "The bean has " + (matches.isEmpty() ? "no" : "more than one") + " public method '"
                            + name + "' with " + arguments + " arguments."
                            + Names.hint(
                                    name,
                                    all.stream()
                                            .map(Method::getName)
                                            .filter(other -> !other.equals(name))
                                            .distinct()
                                            .toList()));
        }
        matches.get(0).setAccessible(true);
        return matches.get(0);
    }
}

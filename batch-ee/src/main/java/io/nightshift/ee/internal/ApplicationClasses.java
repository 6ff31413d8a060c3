package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.artifact.NamedClasses;
import jakarta.persistence.Converter;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.MappedSuperclass;
import java.net.URL;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's code: {@code WEB-INF/classes}, and each jar of the WAR that has job XML or a {@code beans.xml}. */
final class ApplicationClasses {
    private static final long SCAN_WAIT_SECONDS = 120;

    private final ClassLoader loader;
    private final Future<Set<Class<?>>> annotated;
    private final Lazy<Set<String>> marked = new Lazy<>(this::markedRoots);

    /** @param annotated the entities and named classes, which a job that a start-up bean launched may have to wait for */
    ApplicationClasses(ClassLoader loader, Future<Set<Class<?>>> annotated) {
        this.loader = loader;
        this.annotated = annotated;
    }

    ClassLoader loader() {
        return loader;
    }

    @SuppressWarnings("ReferenceEquality") // A class loader is its identity.
    boolean holds(Class<?> type) {
        String file = type.getName().replace('.', '/') + ".class";
        URL place = type.getClassLoader() == loader ? loader.getResource(file) : null;
        return place != null
                && (root(place, file).endsWith("/WEB-INF/classes/")
                        || marked.get().contains(root(place, file)));
    }

    Optional<Class<?>> named(String name) {
        return annotated.isDone() ? NamedClasses.find(scanned(), name) : Optional.empty();
    }

    List<Class<?>> entities() {
        return scanned().stream()
                .filter(type -> Stream.of(Entity.class, Embeddable.class, MappedSuperclass.class, Converter.class)
                        .anyMatch(type::isAnnotationPresent))
                .filter(type -> !Repository.ENTITIES.contains(type) && holds(type))
                .sorted(Comparator.comparing(Class::getName))
                .toList();
    }

    boolean declaresUnit() {
        return loader.getResource("META-INF/persistence.xml") != null;
    }

    private Set<Class<?>> scanned() {
        try {
            return annotated.get(SCAN_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NightshiftException("Interrupted while the web application was starting.", e);
        } catch (ExecutionException | TimeoutException e) {
            throw new NightshiftException(
                    "The entities are not known before the web application starts. Do not wait for a job in a start-up bean.",
                    e);
        }
    }

    private Set<String> markedRoots() {
        return Stream.of("META-INF/beans.xml", "META-INF/batch-jobs")
                .flatMap(marker -> loader.resources(marker).map(place -> root(place, marker)))
                .collect(Collectors.toSet());
    }

    private static String root(URL place, String resource) {
        String url = place.toString();
        return url.substring(0, Math.max(0, url.lastIndexOf(resource)));
    }
}

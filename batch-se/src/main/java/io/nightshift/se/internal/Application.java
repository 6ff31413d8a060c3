package io.nightshift.se.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.context.JobScoped;
import io.nightshift.context.StepScoped;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.artifact.NamedClasses;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;

/**
 * The user's code: the given jars and folders, and each class path entry that has job XML or a {@code beans.xml}.
 * Weld finds the beans in those with a {@code beans.xml}; the rest, and all entities, are found here.
 */
public final class Application implements AutoCloseable {
    private static final String BEANS_XML = "META-INF/beans.xml";
    private static final String JOBS = "META-INF/batch-jobs";

    /** Marks an entry whose artifacts are all in its {@code batch.xml}, as Nightshift's own are. */
    private static final List<String> NOT_SCANNED = List.of("io/nightshift/jobs", "io/nightshift/se/Nightshift.class");

    private static final List<String> EXTENSION_LISTS = List.of(
            "META-INF/services/jakarta.enterprise.inject.spi.Extension",
            "META-INF/services/jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension");
    /** The packages of the extensions that come with Nightshift. */
    private static final List<String> OWN_EXTENSIONS = List.of("com.ibm.jbatch.", "org.jboss.weld.", "com.arjuna.");

    private static final Set<String> BEAN_ANNOTATIONS = Set.of(
            "jakarta.enterprise.context.Dependent",
            "jakarta.enterprise.context.ApplicationScoped",
            "jakarta.enterprise.context.RequestScoped",
            "jakarta.transaction.TransactionScoped",
            "jakarta.inject.Singleton",
            "jakarta.inject.Named",
            "jakarta.interceptor.Interceptor",
            "jakarta.decorator.Decorator",
            JobScoped.class.getName(),
            StepScoped.class.getName());
    private static final Set<String> ENTITY_ANNOTATIONS = Set.of(
            "jakarta.persistence.Entity",
            "jakarta.persistence.Embeddable",
            "jakarta.persistence.MappedSuperclass",
            "jakarta.persistence.Converter");

    private final Set<Path> given = new LinkedHashSet<>();
    private final List<Class<?>> explicit;
    private final ClassLoader loader;
    private final Lazy<Set<Path>> withBeansXml = new Lazy<>(() -> rootsWith(BEANS_XML));
    private final Lazy<Set<Path>> roots = new Lazy<>(this::findRoots);
    private final Map<Path, List<ClassInfo>> annotated = new HashMap<>();

    public Application(List<Path> paths, List<Class<?>> explicit) {
        this.explicit = List.copyOf(explicit);
        ClassLoader parent =
                requireNonNullElse(Thread.currentThread().getContextClassLoader(), Application.class.getClassLoader());
        var urls = new ArrayList<URL>();
        for (Path path : paths) {
            try {
                for (Path entry : entries(path.toRealPath())) {
                    given.add(entry);
                    urls.add(entry.toUri().toURL());
                }
            } catch (IOException e) {
                throw new InvalidRequestException(
                        "Cannot read the application " + path + ": "
                                + (e instanceof NoSuchFileException
                                        ? "there is no such file or folder"
                                        : Faults.describe(e))
                                + ". Give a jar, a folder of classes or a folder of jars.",
                        e);
            }
        }
        this.loader = urls.isEmpty() ? parent : new URLClassLoader("application", urls.toArray(URL[]::new), parent);
    }

    private static List<Path> entries(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            new java.util.jar.JarFile(path.toFile()).close();
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            List<Path> jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
            return jars.isEmpty() || Files.exists(path.resolve("META-INF"))
                    ? Stream.concat(Stream.of(path), jars.stream()).toList()
                    : jars;
        }
    }

    public ClassLoader classLoader() {
        return loader;
    }

    boolean holds(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return explicit.contains(type)
                || (source != null
                        && source.getLocation() != null
                        && roots.get().contains(path(source.getLocation().toString())));
    }

    /** Whether it has beans, or an extension that could add some. */
    boolean hasBeans() {
        return !withBeansXml.get().isEmpty()
                || hasExtension()
                || !unlistedBeans().isEmpty();
    }

    private boolean hasExtension() {
        try {
            for (String list : EXTENSION_LISTS) {
                for (URL url : Collections.list(loader.getResources(list))) {
                    URLConnection connection = url.openConnection();
                    connection.setUseCaches(false);
                    try (InputStream in = connection.getInputStream()) {
                        if (new String(in.readAllBytes(), UTF_8)
                                .lines()
                                .map(String::strip)
                                .anyMatch(line -> !line.isEmpty()
                                        && !line.startsWith("#")
                                        && OWN_EXTENSIONS.stream().noneMatch(line::startsWith))) {
                            return true;
                        }
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The beans that Weld's own discovery does not see. */
    List<Class<?>> unlistedBeans() {
        var beans = new LinkedHashSet<>(explicit);
        beans.removeIf(Application::isEntity);
        beans.addAll(scan(
                roots.get().stream()
                        .filter(root -> !withBeansXml.get().contains(root))
                        .toList(),
                type -> has(type.declaredAnnotations(), BEAN_ANNOTATIONS)
                        || type.hasAnnotation("jakarta.enterprise.inject.Produces")));
        return List.copyOf(beans);
    }

    Optional<Class<?>> named(String name) {
        return NamedClasses.find(
                scan(withBeansXml.get(), type -> type.hasDeclaredAnnotation(Named.class.getName())), name);
    }

    List<Class<?>> entities() {
        var entities = new LinkedHashSet<>(
                explicit.stream().filter(Application::isEntity).toList());
        entities.addAll(scan(roots.get(), type -> has(type.declaredAnnotations(), ENTITY_ANNOTATIONS)));
        return List.copyOf(entities);
    }

    private static boolean isEntity(Class<?> type) {
        return Arrays.stream(type.getAnnotations())
                .anyMatch(annotation ->
                        ENTITY_ANNOTATIONS.contains(annotation.annotationType().getName()));
    }

    private static boolean has(List<AnnotationInstance> annotations, Set<String> wanted) {
        return annotations.stream()
                .anyMatch(annotation -> wanted.contains(annotation.name().toString()));
    }

    private Set<Path> findRoots() {
        var found = new LinkedHashSet<>(rootsWith(JOBS));
        for (String marker : NOT_SCANNED) {
            rootsWith(marker).stream()
                    .filter(root -> !Files.isDirectory(root) || root.endsWith("classes"))
                    .forEach(found::remove);
        }
        found.addAll(withBeansXml.get());
        found.addAll(given);
        return found;
    }

    private Set<Path> rootsWith(String resource) {
        try {
            return Collections.list(loader.getResources(resource)).stream()
                    .map(URL::toString)
                    .map(url -> path(url.substring(0, url.lastIndexOf(resource)).replaceFirst("^jar:(.*)!/$", "$1")))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path path(String url) {
        return url.startsWith("file:") ? Path.of(URI.create(url)) : Path.of("");
    }

    private synchronized List<Class<?>> scan(Collection<Path> entries, Predicate<ClassInfo> wanted) {
        var found = new ArrayList<Class<?>>();
        for (Path entry : entries) {
            try {
                if (!annotated.containsKey(entry)) {
                    annotated.put(entry, AnnotatedClasses.in(entry));
                }
                for (ClassInfo type : annotated.get(entry)) {
                    if (wanted.test(type)) {
                        found.add(Class.forName(type.name().toString(), false, loader));
                    }
                }
            } catch (IOException | ClassNotFoundException | LinkageError e) {
                throw new InvalidRequestException(
                        "Cannot load the application's classes in " + entry + ": " + Faults.describe(e)
                                + ". Give the folder that holds the packages, and add the libraries that they need.",
                        e);
            }
        }
        return found;
    }

    @Override
    public void close() {
        if (!given.isEmpty() && loader instanceof URLClassLoader own) {
            try {
                own.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

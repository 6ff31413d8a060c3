package io.nightshift.runtime.internal.definition;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.job.Job;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Lazy;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.spi.Names;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Finds jobs: XML in {@code META-INF/batch-jobs}, job beans, files, and what an instance last ran. */
public final class JobCatalog {
    private static final String FOLDER = "META-INF/batch-jobs/";
    private static final String SUFFIX = ".xml";

    private final ClassLoader loader;
    private final Lazy<Map<String, Job>> javaJobs;
    private final Map<String, JobDefinition> deployed = new ConcurrentHashMap<>();

    public JobCatalog(Platform platform) {
        this.loader = platform.classLoader();
        this.javaJobs = new Lazy<>(() -> platform.hasBeans() ? jobBeans(platform.beans()) : Map.of());
    }

    /**
     * The deployed job of that name.
     *
     * @throws InvalidRequestException if there is none, or it cannot be read
     */
    public JobDefinition deployed(String name) {
        return find(name)
                .orElseThrow(
                        () -> new InvalidRequestException("There is no job '" + name + "'." + Names.hint(name, names())
                                + " A job is a file " + FOLDER + "NAME.xml or a Job bean in the application (--app)."));
    }

    public JobDefinition of(Job job) {
        return javaJob(job, null);
    }

    public JobDefinition ofFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), null, in);
        } catch (IOException e) {
            throw new InvalidRequestException(
                    "Cannot read the job XML " + file + ": "
                            + (e instanceof NoSuchFileException ? "there is no such file" : Faults.describe(e)) + ".",
                    e);
        }
    }

    /** The job as it is deployed now, so that a corrected definition takes effect; else as the instance last ran it. */
    public JobDefinition toResume(StoredInstance instance) {
        if (instance.purged() != null) {
            throw new InvalidRequestException(
                    "Instance " + instance.id() + " of job '" + instance.jobName()
                            + "' is over, and its history has been purged. To run the job again, ask for the next instance (--next).");
        }
        JobDefinition definition = Optional.ofNullable(instance.deployedAs())
                .flatMap(this::find)
                .filter(current -> current.name().equals(instance.jobName()))
                .orElseGet(() -> asLastRun(instance));
        return definition.name().equals(instance.jobName())
                ? definition
                : definition.onlyStep(
                        instance.jobName().substring(definition.name().length() + 1));
    }

    /** The job as the instance last ran it, whatever is deployed now. */
    public JobDefinition asLastRun(StoredInstance instance) {
        String source = "the stored XML of job '" + instance.jobName() + "'";
        return JobDefinition.of(
                source, instance.deployedAs(), JobXmlParser.parse(source, instance.definition()), Map.of());
    }

    /** The names under which jobs are deployed, by the ids that the repository knows them by. The two are usually the same. */
    public SortedMap<String, String> namesById() {
        var byId = new TreeMap<String, String>();
        for (String name : names()) {
            try {
                byId.put(deployed(name).name(), name);
            } catch (InvalidRequestException unreadable) {
                byId.put(name, name);
            }
        }
        return byId;
    }

    public SortedSet<String> names() {
        var names = new TreeSet<>(javaJobs.get().keySet());
        try {
            for (URL folder : Collections.list(loader.getResources(FOLDER))) {
                fileNames(folder).stream()
                        .filter(file -> file.endsWith(SUFFIX) && !file.contains("/"))
                        .forEach(file -> names.add(file.substring(0, file.length() - SUFFIX.length())));
            }
        } catch (IOException | URISyntaxException e) {
            throw new NightshiftException("Cannot list " + FOLDER + ": " + Faults.describe(e), e);
        }
        return names;
    }

    private Optional<JobDefinition> find(String name) {
        return Optional.ofNullable(deployed.computeIfAbsent(name, this::load));
    }

    private @Nullable JobDefinition load(String name) {
        String resource = FOLDER + name + SUFFIX;
        try (InputStream in = name.contains("..") ? null : loader.getResourceAsStream(resource)) {
            JobDefinition fromXml = in == null ? null : read(resource, name, in);
            Job bean = javaJobs.get().get(name);
            if (bean != null && fromXml != null) {
                throw new InvalidRequestException(
                        "Job '" + name + "' is both a bean and " + resource + ". Rename one.");
            }
            return bean == null ? fromXml : javaJob(bean, name);
        } catch (IOException e) {
            throw new InvalidRequestException("Cannot read " + resource + ": " + Faults.describe(e), e);
        }
    }

    private static JobDefinition read(String source, @Nullable String deployedAs, InputStream in) throws IOException {
        return JobDefinition.of(
                source, deployedAs, JobXmlParser.parse(source, in.readNBytes(JobXmlParser.LARGEST_FILE + 1)), Map.of());
    }

    private static JobDefinition javaJob(Job job, @Nullable String deployedAs) {
        String source = "the XML of job '" + job.name() + "'";
        return JobDefinition.of(source, deployedAs, JobXmlParser.parse(source, job.toXml()), job.artifacts());
    }

    private static Map<String, Job> jobBeans(BeanManager beans) {
        var jobs = new HashMap<String, Job>();
        for (Bean<?> bean : beans.getBeans(Job.class, Any.Literal.INSTANCE)) {
            Job job;
            try {
                job = (Job) beans.getReference(bean, Job.class, beans.createCreationalContext(bean));
                if (jobs.put(job.name(), job) != null) {
                    throw new InvalidRequestException("another bean has the name '" + job.name() + "'. Rename one.");
                }
            } catch (RuntimeException e) {
                throw new InvalidRequestException(
                        "A job in " + bean.getBeanClass().getName() + " cannot be built: " + Faults.describe(e), e);
            }
        }
        return jobs;
    }

    private static List<String> fileNames(URL folder) throws IOException, URISyntaxException {
        if (folder.openConnection() instanceof JarURLConnection connection) {
            connection.setUseCaches(false);
            try (java.util.jar.JarFile jar = connection.getJarFile()) {
                return jar.stream()
                        .map(ZipEntry::getName)
                        .filter(entry -> entry.startsWith(FOLDER))
                        .map(entry -> entry.substring(FOLDER.length()))
                        .toList();
            }
        }
        if (folder.getProtocol().equals("vfs")) {
            // WildFly's virtual file system streams a folder as a jar.
            try (var entries = (ZipInputStream) folder.openStream()) {
                var names = new ArrayList<String>();
                for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                    names.add(entry.getName());
                }
                return List.copyOf(names);
            }
        }
        try (Stream<Path> files = Files.list(Path.of(folder.toURI()))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}

package io.nightshift.runtime.internal.execution;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Platform;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stores users' checkpoints and context values, and reads back only classes that are known to be theirs or plain data. */
public final class Serializer {
    private static final String PLAIN_DATA =
            "maxdepth=2000;java.lang.*;java.util.*;java.util.concurrent.*;java.util.concurrent.atomic.*;java.util.concurrent.locks.*;java.util.regex.*;java.math.*;java.time.**;java.sql.*;java.io.File;java.net.URI;sun.util.calendar.ZoneInfo;jakarta.batch.**;io.nightshift.**";

    private final Platform platform;
    private final ObjectInputFilter patterns;
    private final Set<String> artifactHomes = ConcurrentHashMap.newKeySet();

    public Serializer(Platform platform) {
        this.platform = platform;
        this.patterns = ObjectInputFilter.Config.createFilter(
                PLAIN_DATA + ";" + platform.settings().checkpointAllow());
    }

    /** Trusts the jar or folder that holds an artifact of a job. */
    public void trustHomeOf(Class<?> artifact) {
        home(artifact).ifPresent(artifactHomes::add);
    }

    /** Null for null. */
    public byte @Nullable [] write(@Nullable Object value, String what) {
        return value == null ? null : bytes(value, what);
    }

    public byte @Nullable [] writeMap(Map<String, Serializable> values, String what) {
        if (values.isEmpty()) {
            return null;
        }
        byte[] plain = PlainMaps.write(values);
        return plain != null ? plain : bytes(new TreeMap<>(values), what);
    }

    byte[] bytes(Object value, String what) {
        var bytes = new ByteArrayOutputStream(256);
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new NightshiftException(
                    "Cannot store " + what + ": " + Faults.describe(e)
                            + ". Make the value Serializable, or leave it out.",
                    e);
        }
        return bytes.toByteArray();
    }

    /** A new map that may be changed. */
    public Map<String, Serializable> readMap(byte @Nullable [] bytes, String what) {
        var values = new ConcurrentHashMap<String, Serializable>();
        if (bytes != null && PlainMaps.isPlain(bytes)) {
            try {
                PlainMaps.read(bytes, values);
            } catch (IOException e) {
                throw new NightshiftException(
                        "Cannot read back " + what + ": it is damaged. Restart with --from and this step's name.", e);
            }
        } else if (read(bytes, what) instanceof Map<?, ?> stored) {
            stored.forEach((key, value) -> values.put((String) key, (Serializable) value));
        }
        return values;
    }

    public @Nullable Serializable read(byte @Nullable [] bytes, String what) {
        if (bytes == null) {
            return null;
        }
        var refused = new ArrayList<Class<?>>();
        try (var in = new ApplicationObjectInput(bytes, platform.classLoader())) {
            in.setObjectInputFilter(info -> check(info, refused));
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new NightshiftException(
                    "Cannot read back " + what + ": "
                            + (refused.isEmpty()
                                    ? Faults.describe(e)
                                            + ". Deploy classes that can read what was stored (keep their serialVersionUID), then run it again."
                                    : "it holds a " + refused.get(0).getName()
                                            + ", which is not a class of the application. If you trust it, set checkpoint.allow="
                                            + refused.get(0).getPackageName() + ".** and run it again."),
                    e);
        }
    }

    private ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo info, List<Class<?>> refused) {
        ObjectInputFilter.Status status = patterns.checkInput(info);
        Class<?> type = info.serialClass();
        while (type != null && type.isArray()) {
            type = type.getComponentType();
        }
        if (status != ObjectInputFilter.Status.UNDECIDED || type == null) {
            return status;
        }
        if (type.isPrimitive()
                || type.isEnum()
                || type.isInterface()
                || platform.isApplicationClass(type)
                || home(type).filter(artifactHomes::contains).isPresent()) {
            return ObjectInputFilter.Status.ALLOWED;
        }
        refused.add(type);
        return ObjectInputFilter.Status.REJECTED;
    }

    private static Optional<String> home(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .map(URL::toString);
    }

    private static final class ApplicationObjectInput extends ObjectInputStream {
        private final ClassLoader loader;

        ApplicationObjectInput(byte[] bytes, ClassLoader loader) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.loader = loader;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(type.getName(), false, loader);
            } catch (ClassNotFoundException primitive) {
                return super.resolveClass(type);
            }
        }
    }
}

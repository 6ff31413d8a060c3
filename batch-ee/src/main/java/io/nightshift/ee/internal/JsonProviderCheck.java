package io.nightshift.ee.internal;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonRootName;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.JsonView;
import io.nightshift.NightshiftException;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Nightshift from changing the JSON of the application's own REST API.
 *
 * <p>WildFly swaps JSON Binding for Jackson if any class in the WAR has a Jackson annotation, and Flyway's do. So
 * {@code web-fragment.xml} turns that guess off, and an application that relied on it is asked to state its choice.
 */
@HandlesTypes({
    JsonAlias.class,
    JsonAnyGetter.class,
    JsonAnySetter.class,
    JsonAutoDetect.class,
    JsonBackReference.class,
    JsonCreator.class,
    JsonFilter.class,
    JsonFormat.class,
    JsonGetter.class,
    JsonIdentityInfo.class,
    JsonIgnore.class,
    JsonIgnoreProperties.class,
    JsonIgnoreType.class,
    JsonInclude.class,
    JsonIncludeProperties.class,
    JsonProperty.class,
    JsonPropertyOrder.class,
    JsonRawValue.class,
    JsonRootName.class,
    JsonSetter.class,
    JsonTypeInfo.class,
    JsonUnwrapped.class,
    JsonValue.class,
    JsonView.class
})
public final class JsonProviderCheck implements ServletContainerInitializer {
    private static final String CHOICE = "resteasy.preferJacksonOverJsonB";

    @Override
    public void onStartup(@Nullable Set<Class<?>> annotated, ServletContext context) {
        if (!"unchosen".equals(context.getInitParameter(CHOICE))
                || !context.getServerInfo().matches(".*(WildFly|JBoss).*")) {
            return;
        }
        Stream.ofNullable(annotated)
                .flatMap(Set::stream)
                .map(Class::getName)
                .filter(name -> !name.startsWith("org.flywaydb."))
                .findFirst()
                .or(() -> Optional.of("a system property").filter(cause -> Boolean.getBoolean(CHOICE)))
                .ifPresent(cause -> {
                    throw new NightshiftException("Because of " + cause
                            + ", the server would write this application's JSON with Jackson. To keep that, set the <context-param> "
                            + CHOICE + " to true in WEB-INF/web.xml; for JSON Binding, set it to false.");
                });
    }
}

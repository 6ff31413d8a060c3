package io.nightshift.runtime.internal.remote;

import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.StringWriter;
import java.util.OptionalLong;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The one kind of message: JSON that points to an assignment. Its other fields are for people who look at the queue. */
final class Call {
    private static final String ASSIGNMENT = "assignment";
    private static final String DECLINED_BY = "declinedBy";

    private Call() {}

    /** Lets the broker keep a call from the workers that have declined it. */
    static String selector(String workerToken) {
        return DECLINED_BY + " IS NULL OR " + DECLINED_BY + " NOT LIKE '%" + workerToken + "%'";
    }

    static void send(JMSContext session, JsonFactory json, String queue, String job, StoredAssignment assignment) {
        var body = new StringWriter();
        StepKey partition = assignment.terms().partition();
        try (JsonGenerator out = json.createGenerator(ObjectWriteContext.empty(), body)) {
            out.writeStartObject();
            out.writeNumberProperty(ASSIGNMENT, assignment.id());
            out.writeNumberProperty("execution", assignment.terms().executionId());
            out.writeStringProperty("job", job);
            if (partition != null) {
                out.writeStringProperty("step", partition.name());
                out.writeNumberProperty("partition", partition.partition());
            }
            out.writeEndObject();
        }
        session.createProducer()
                .setProperty(DECLINED_BY, String.join(" ", assignment.declinedBy()))
                .send(session.createQueue(queue), body.toString());
    }

    /** The assignment's id; empty if the message is no call. A serialised object is never opened. */
    static OptionalLong read(Message message, JsonFactory json) {
        try {
            String body = message instanceof TextMessage text ? text.getText() : null;
            if (body == null) {
                return OptionalLong.empty();
            }
            try (JsonParser in = json.createParser(ObjectReadContext.empty(), body)) {
                in.nextToken();
                for (String name = in.nextName(); name != null; name = in.nextName()) {
                    if (in.nextToken() == JsonToken.VALUE_NUMBER_INT && name.equals(ASSIGNMENT)) {
                        return OptionalLong.of(in.getLongValue());
                    }
                    in.skipChildren();
                }
                return OptionalLong.empty();
            }
        } catch (JMSException | JacksonException unreadable) {
            return OptionalLong.empty();
        }
    }
}

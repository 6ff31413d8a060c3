package io.nightshift.persistence.internal;

/** A worker's right to an assignment. It ends when the assignment ends or is offered again. */
public record Hold(long assignmentId, int attempt) {
    /** The condition on {@code batch_assignment} under which it still holds. */
    String condition() {
        return "id = " + assignmentId + " and attempt = " + attempt + " and state = 'TAKEN'";
    }
}

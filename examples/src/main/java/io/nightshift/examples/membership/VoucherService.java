package io.nightshift.examples.membership;

import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;

/** Stands in for a remote service that takes 10 ms to answer. Asked twice, it gives the same voucher. Thread-safe. */
@ApplicationScoped
public class VoucherService {

    private static final long LATENCY_MILLIS = 10;

    /** The member's voucher code for that day. */
    public String issue(long memberId, LocalDate date) throws IOException, InterruptedException {
        Thread.sleep(LATENCY_MILLIS);
        return "V-" + date.format(DateTimeFormatter.BASIC_ISO_DATE) + "-" + memberId;
    }
}

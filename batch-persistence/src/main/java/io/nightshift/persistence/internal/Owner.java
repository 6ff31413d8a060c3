package io.nightshift.persistence.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The runtime that runs an execution.
 *
 * @param label for people
 * @param token unique to the runtime; on PostgreSQL also the application name of its connections
 * @param machine equal for two owners only if each can see the other's process
 * @param lease how long the owner may stay silent before it counts as gone
 */
public record Owner(String label, String token, String machine, long pid, Duration lease) {
    /** A new owner in this process. */
    public static Owner create(Duration lease) {
        long pid = ProcessHandle.current().pid();
        String token = "nightshift-" + pid + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        String host;
        String machine;
        try {
            host = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
            // Containers share a kernel but not their process ids, and /proc may hide other users' processes.
            machine = String.join(
                    " ",
                    host,
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip(),
                    Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString(),
                    System.getProperty("user.name"));
        } catch (IOException notLinux) {
            try {
                InetAddress local = InetAddress.getLocalHost();
                host = local.getHostName();
                machine = local.isLoopbackAddress() ? token : local.toString();
            } catch (UnknownHostException nameless) {
                host = "an unnamed machine";
                machine = token;
            }
        }
        return new Owner("process " + pid + " on " + host, token, machine, pid, lease);
    }
}

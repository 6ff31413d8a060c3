package io.nightshift.verification.workers;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;

/** An Artemis broker with its journal in the working directory. It lets in anyone but a user with a wrong password. */
public final class BrokerMain {
    public static final String READY = "The broker is ready";
    static final String PASSWORD = "correct-horse";

    private BrokerMain() {}

    public static void main(String[] arguments) throws Exception {
        new EmbeddedActiveMQ()
                .setConfiguration(new ConfigurationImpl()
                        .addAcceptorConfiguration("tcp", arguments[0])
                        .setJournalType(JournalType.NIO)
                        .setJournalFileSize(1 << 20)
                        .setJournalDatasync(false)
                        .setMaxDiskUsage(-1)
                        .setJMXManagementEnabled(false))
                .setSecurityManager(new ActiveMQSecurityManager() {
                    @Override
                    public boolean validateUser(String user, String password) {
                        return user == null || PASSWORD.equals(password);
                    }

                    @Override
                    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType type) {
                        return validateUser(user, password);
                    }
                })
                .start();
        System.out.println(READY);
        awaitEndOfParent();
        Runtime.getRuntime().halt(0);
    }

    private static void awaitEndOfParent() throws IOException {
        System.in.transferTo(OutputStream.nullOutputStream());
    }
}

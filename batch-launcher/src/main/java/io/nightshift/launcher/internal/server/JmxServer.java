package io.nightshift.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.NightshiftException;
import io.nightshift.console.Management;
import io.nightshift.operations.ControlRoom;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.security.auth.Subject;

/**
 * A JMX connector whose password is the token. It serves Nightshift's beans alone: the platform's own, and creating new
 * ones, would let a caller run any code.
 */
public final class JmxServer implements AutoCloseable {
    private static final Set<String> FORBIDDEN = Set.of("createMBean", "unregisterMBean");
    private static final String PLAIN_VALUES =
            "java.lang.*;java.rmi.MarshalledObject;java.rmi.dgc.*;java.rmi.server.*;javax.management.ObjectName;javax.security.auth.Subject;!*";

    private final Management beans;
    private final Registry registry;
    private final JMXConnectorServer connector;
    private final String url;

    /** The one factory of the registry and the connector, so that they share a port. */
    private static final class Loopback implements RMIServerSocketFactory {
        private int port;

        @Override
        public ServerSocket createServerSocket(int wanted) throws IOException {
            var socket = new ServerSocket(wanted, 0, InetAddress.getLoopbackAddress());
            port = socket.getLocalPort();
            return socket;
        }
    }

    /** Takes the port; 0 takes a free one. */
    public JmxServer(ControlRoom room, String token, int port) throws IOException, JMException {
        // The address that clients are told to come back to.
        System.setProperty(
                "java.rmi.server.hostname", InetAddress.getLoopbackAddress().getHostAddress());
        var sockets = new Loopback();
        try {
            registry = LocateRegistry.createRegistry(port, null, sockets);
        } catch (java.rmi.server.ExportException e) {
            throw new NightshiftException("Cannot listen on port " + port + ". Choose another with --jmx-port.", e);
        }
        String authority = WebServer.authority(sockets.port);
        url = "service:jmx:rmi:///jndi/rmi://" + authority + "/jmxrmi";
        MBeanServer server = MBeanServerFactory.newMBeanServer();
        beans = new Management(room, server);
        JMXAuthenticator authenticator = credentials -> {
            if (credentials instanceof String[] pair
                    && pair.length == 2
                    && pair[1] != null
                    && MessageDigest.isEqual(pair[1].getBytes(UTF_8), token.getBytes(UTF_8))) {
                return new Subject();
            }
            throw new SecurityException("Give any user name, and the token as the password.");
        };
        connector = JMXConnectorServerFactory.newJMXConnectorServer(
                new JMXServiceURL(
                        "service:jmx:rmi://" + WebServer.authority(port) + "/jndi/rmi://" + authority + "/jmxrmi"),
                Map.of(
                        JMXConnectorServer.AUTHENTICATOR,
                        authenticator,
                        RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE,
                        sockets,
                        RMIConnectorServer.CREDENTIALS_FILTER_PATTERN,
                        "java.lang.String;!*",
                        RMIConnectorServer.SERIAL_FILTER_PATTERN,
                        PLAIN_VALUES),
                fixed(server));
        connector.start();
    }

    /** The server, without the means to change which beans it has. */
    private static MBeanServer fixed(MBeanServer server) {
        return (MBeanServer) Proxy.newProxyInstance(
                JmxServer.class.getClassLoader(), new Class<?>[] {MBeanServer.class}, (proxy, method, arguments) -> {
                    if (FORBIDDEN.contains(method.getName())) {
                        throw new SecurityException("Beans cannot be created or removed here.");
                    }
                    try {
                        return method.invoke(server, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    public String url() {
        return url;
    }

    @Override
    public void close() throws IOException, JMException {
        connector.stop();
        UnicastRemoteObject.unexportObject(registry, true);
        beans.close();
    }
}

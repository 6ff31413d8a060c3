package io.nightshift.launcher.internal.server;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.nightshift.NightshiftException;
import io.nightshift.console.Console;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.glassfish.jersey.CommonProperties;
import org.glassfish.jersey.server.ContainerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;

/** Serves the console with Jersey on the JDK's HTTP server. */
public final class WebServer implements AutoCloseable {
    private static final int THREADS = 16;

    private final HttpServer server;
    private final ExecutorService threads =
            Executors.newFixedThreadPool(THREADS, work -> new Thread(work, "nightshift-http"));

    /** Takes the port, and answers from then on. 0 takes a free one. */
    public WebServer(Console console, int port) throws IOException {
        // Without the first, a caller that never finishes its request would keep a thread for good.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        ResourceConfig config = ResourceConfig.forApplication(console)
                .property(ServerProperties.WADL_FEATURE_DISABLE, true)
                .property(CommonProperties.PROVIDER_DEFAULT_DISABLE, "ALL")
                // Behind a proxy that adds TLS, this server does not know its own address.
                .property(ServerProperties.LOCATION_HEADER_RELATIVE_URI_RESOLUTION_DISABLED, true);
        HttpHandler handler = ContainerFactory.createContainer(HttpHandler.class, config);
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException e) {
            throw new NightshiftException(
                    "Cannot listen on port " + port + ": " + e.getMessage() + ". Choose another with --port.", e);
        }
        server.createContext("/", handler);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://" + authority(server.getAddress().getPort()) + "/";
    }

    static String authority(int port) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        return (loopback instanceof Inet6Address ? "[::1]" : loopback.getHostAddress()) + ":" + port;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}

package io.nightshift.benchmark.spring;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Runs the job of the active profile, so that no workload pays for another's beans. */
@SpringBootApplication(proxyBeanMethods = false)
public class SpringPeer {
    public static void main(String[] args) {
        System.exit(SpringApplication.exit(SpringApplication.run(SpringPeer.class, args)));
    }
}

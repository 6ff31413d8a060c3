package io.nightshift.benchmark.jberet;

import jakarta.batch.api.AbstractBatchlet;

public class Greeting extends AbstractBatchlet {
    @Override
    public String process() {
        System.out.println("Hello");
        return "COMPLETED";
    }
}

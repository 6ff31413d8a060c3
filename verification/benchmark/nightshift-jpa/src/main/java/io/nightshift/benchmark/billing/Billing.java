package io.nightshift.benchmark.billing;

import io.nightshift.item.ItemProcessor;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Named;

@Named
@Dependent
public class Billing implements ItemProcessor<Customer, Customer> {
    @Override
    public Customer process(Customer customer) {
        return customer.bill();
    }
}

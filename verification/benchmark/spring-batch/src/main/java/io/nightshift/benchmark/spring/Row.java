package io.nightshift.benchmark.spring;

import java.math.BigDecimal;
import java.time.LocalDate;

record Row(long id, String name, String email, BigDecimal amount, LocalDate created, String status) {}

<job id="archive" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="archive">
    <chunk item-count="7">
      <reader ref="jpaReader">
        <properties>
          <property name="type" value="io.nightshift.verification.server.ledger.Entry"/>
          <property name="query" value="select e from Entry e where e.run = 'archived'"/>
        </properties>
      </reader>
      <writer ref="jdbcWriter">
        <properties>
          <property name="data-source" value="orders"/>
          <property name="sql" value="insert into archive values (:n)"/>
        </properties>
      </writer>
    </chunk>
  </step>
</job>

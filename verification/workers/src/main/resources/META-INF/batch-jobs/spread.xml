<job id="spread" restartable="#{jobParameters['restartable']}" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.streams" value="integer; default=4"/>
    <property name="nightshift.parameter.items" value="integer; default=100"/>
    <property name="nightshift.parameter.chunk" value="integer; default=10"/>
    <property name="nightshift.parameter.skip-limit" value="integer; default=0"/>
    <property name="nightshift.parameter.retry-limit" value="integer; default=0"/>
    <property name="nightshift.parameter.restartable" value="boolean; default=true"/>
    <property name="nightshift.parameter.key" value="text; secret"/>
    <property name="nightshift.parameter.source" value="text"/>
    <property name="nightshift.parameter.wait" value="integer"/>
    <property name="nightshift.parameter.slow" value="path"/>
    <property name="nightshift.parameter.bad" value="integer"/>
    <property name="nightshift.parameter.flaky" value="integer"/>
    <property name="nightshift.parameter.strike" value="text"/>
    <property name="nightshift.parameter.once" value="path"/>
  </properties>
  <step id="first" next="load" allow-start-if-complete="true">
    <batchlet ref="census"/>
  </step>
  <step id="load" next="last">
    <chunk item-count="#{jobParameters['chunk']}" skip-limit="#{jobParameters['skip-limit']}" retry-limit="#{jobParameters['retry-limit']}">
      <reader ref="numbers"/>
      <processor ref="pace"/>
      <writer ref="target">
        <properties>
          <property name="stream" value="#{partitionPlan['stream']}"/>
          <property name="key" value="#{partitionPlan['key']}"/>
        </properties>
      </writer>
      <skippable-exception-classes>
        <include class="io.nightshift.item.BadItemException"/>
      </skippable-exception-classes>
      <retryable-exception-classes>
        <include class="java.lang.IllegalStateException"/>
      </retryable-exception-classes>
    </chunk>
    <partition>
      <mapper ref="streams"/>
      <collector ref="sumCollector"/>
      <analyzer ref="sumAnalyzer"/>
      <reducer ref="sumReducer"/>
    </partition>
  </step>
  <step id="last">
    <batchlet ref="census"/>
  </step>
</job>

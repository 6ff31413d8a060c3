<?xml version="1.0" encoding="UTF-8"?>
<job id="count" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Stores the numbers from 1."/>
    <property name="nightshift.parameter.switches" value="path; required; identifying; help=Holds the files that steer it"/>
    <property name="nightshift.parameter.to" value="integer; default=100; min=1"/>
    <property name="nightshift.parameter.day" value="date"/>
  </properties>
  <step id="store">
    <chunk item-count="10">
      <reader ref="example.Numbers"/>
      <writer ref="example.NumberWriter"/>
    </chunk>
  </step>
</job>

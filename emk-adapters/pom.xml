<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.emk</groupId>
    <artifactId>emk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>emk-adapters</artifactId>
  <packaging>pom</packaging>
  <name>${project.artifactId}</name>
  <description>Everything that does I/O.</description>

  <modules>
    <module>emk-adapters-spec</module>
    <module>emk-adapters-files</module>
    <module>emk-adapters-prices</module>
    <module>emk-adapters-queues</module>
    <module>emk-adapters-aws</module>
    <module>emk-adapters-kubernetes</module>
    <module>emk-adapters-operator</module>
    <module>emk-adapters-cli</module>
  </modules>
</project>

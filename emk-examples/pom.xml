<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.emk</groupId>
    <artifactId>emk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>emk-examples</artifactId>
  <description>The emk command and small programs that show embedding.</description>

  <properties>
    <module.name>io.emk.examples</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-files</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-prices</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-queues</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-aws</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-kubernetes</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-operator</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.emk</groupId>
    <artifactId>emk-model</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>emk-model-policy</artifactId>
  <name>${project.artifactId}</name>
  <description>The decisions: quota, placement, ports, spot and hosts.</description>

  <properties>
    <module.name>io.emk.model.policy</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-model-types</artifactId>
    </dependency>
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-topsis</artifactId>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.emk</groupId>
    <artifactId>emk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>emk-model</artifactId>
  <packaging>pom</packaging>
  <name>${project.artifactId}</name>
  <description>The pure decisions and their types.</description>

  <modules>
    <module>emk-model-types</module>
    <module>emk-model-policy</module>
    <module>emk-model-learning</module>
    <module>emk-model-replay</module>
  </modules>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.example</groupId>
    <artifactId>host</artifactId>
    <version>1</version>
  </parent>

  <artifactId>team-operator</artifactId>
  <description>An operator with its own CRD, on fabric8's default HTTP client. EMK comes first, where it could do most harm.</description>

  <dependencies>
    <!-- EMK -->
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-adapters-kubernetes</artifactId>
    </dependency>
    <!-- end -->
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
      <version>${fabric8.version}</version>
    </dependency>
  </dependencies>
</project>

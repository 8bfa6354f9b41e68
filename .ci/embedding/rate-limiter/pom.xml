<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.example</groupId>
    <artifactId>host</artifactId>
    <version>1</version>
  </parent>

  <artifactId>rate-limiter</artifactId>
  <description>A module of someone else's that only divides.</description>

  <dependencies>
    <!-- EMK -->
    <dependency>
      <groupId>io.emk</groupId>
      <artifactId>emk-model-policy</artifactId>
    </dependency>
    <!-- end -->
  </dependencies>
</project>

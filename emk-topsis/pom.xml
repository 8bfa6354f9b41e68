<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.emk</groupId>
    <artifactId>emk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>emk-topsis</artifactId>
  <name>${project.artifactId}</name>
  <description>Vectorised TOPSIS with dynamic matrix updates and no dependencies.</description>

  <properties>
    <module.name>io.emk.topsis</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>--add-reads=io.emk.topsis=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Every test runs on both kernels, and one of them checks that it got the kernel it expected. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <systemPropertyVariables>
                <expectedKernel>vector</expectedKernel>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>plain-kernel</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine combine.self="override">-ea</argLine>
              <reportNameSuffix>plain</reportNameSuffix>
              <systemPropertyVariables>
                <expectedKernel>plain</expectedKernel>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <additionalOptions>--add-modules jdk.incubator.vector --add-reads io.emk.topsis=jdk.incubator.vector</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Before JDK 25 the warning about incubating modules cannot be turned off alone, so JDK 25 is the gate. -->
    <profile>
      <id>incubator-warning-stays</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>false</maven.compiler.failOnWarning>
      </properties>
    </profile>
    <profile>
      <id>incubator-warning-off</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <javac.lint>-Xlint:all,-processing,-classfile,-serial,-exports,-incubating</javac.lint>
      </properties>
    </profile>
  </profiles>
</project>

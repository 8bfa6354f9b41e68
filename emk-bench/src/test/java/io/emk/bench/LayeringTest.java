package io.emk.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.emk.model.policy.Plan;
import io.emk.model.types.Resources;
import io.emk.topsis.Topsis;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the layering of docs/architecture.md. It lives here because only this module sees all the others. */
class LayeringTest {
    private static final JavaClasses EMK = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("jmh_generated"))
            .importPackages("io.emk");

    private static final Pattern IMPURE_CLASS =
            Pattern.compile("java\\.nio\\.(file|channels)\\..*|java\\.io\\.(File|RandomAccessFile|Console).*"
                    + "|java\\.net\\.(?!URLEncoder|URLDecoder).*|java\\.lang\\.(Thread|Process).*|java\\.util\\.Timer.*"
                    + "|java\\.util\\.concurrent\\.(Executors|ForkJoin.*|.*ThreadPoolExecutor|ThreadLocalRandom)"
                    + "|java\\.time\\.(Clock|InstantSource)");
    private static final Pattern IMPURE_MEMBER = Pattern.compile(
            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime|getenv|in|out|err)\\b.*|java\\.lang\\.Math\\.random.*"
                    + "|java\\.time\\..*\\.(now|systemDefault)\\(.*|java\\.util\\..*\\.parallel\\w*\\(.*");

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "topsis, jdk.incubator.vector",
        "model.types, java",
        "model.policy, io.emk.topsis io.emk.model.types",
        "model.learning, io.emk.topsis io.emk.model.types io.emk.model.policy org.ejml org.apache.commons.math3",
        "model.replay, io.emk.topsis io.emk.model org.apache.commons.math3",
        "adapters.files, io.emk.topsis io.emk.model io.emk.adapters.spec com.fasterxml org.snakeyaml org.dhatim org.apache.commons.compress de.siegmar org.knowm javax",
        "adapters.spec, io.emk.topsis io.emk.model.types io.emk.model.policy com.fasterxml io.fabric8.generator.annotation",
        "adapters.prices, io.emk.model com.fasterxml org.slf4j",
        "adapters.queues, io.emk.model com.fasterxml org.slf4j",
        "adapters.aws, io.emk.model io.emk.adapters.prices software.amazon com.fasterxml org.slf4j",
        "adapters.kubernetes, io.emk.topsis io.emk.model.types io.emk.model.policy io.emk.adapters.spec io.fabric8 com.fasterxml org.slf4j"
    })
    void anArtifactUsesOnlyWhatItMay(String artifact, String allowed) {
        String own = "io.emk." + artifact;
        classes()
                .that()
                .resideInAPackage(own + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(Stream.concat(Stream.of(own, "java", "org.jspecify"), Stream.of(allowed.split(" ")))
                        .map(name -> name + "..")
                        .toArray(String[]::new))
                .check(EMK);
    }

    @Test
    void feedsQueuesAndSchedulersAreHandedToTheOperator() {
        noClasses()
                .that()
                .resideInAPackage("io.emk.adapters.operator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.emk.adapters.(files|prices|queues|aws|cli)..",
                        "io.emk.model.(learning|replay)..",
                        "io.emk.(examples|bench)..")
                .check(EMK);
    }

    @Test
    void eachStageOfTheQuotaDecisionUsesOnlyEarlierOnes() {
        String shared = "io.emk.model.policy.quota.internal";
        List<String> packages = Stream.of("", ".score", ".claim", ".divide", ".settle", ".takeback", ".explain")
                .map(stage -> shared + stage)
                .toList();
        assertThat(EMK.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith(shared))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(packages);
        for (int stage = 0; stage < packages.size(); stage++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(stage))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Stream.concat(
                                    Stream.of("io.emk.model.policy.quota"),
                                    packages.stream().skip(stage + 1))
                            .toArray(String[]::new))
                    .check(EMK);
        }
    }

    @Test
    void thePublicApiStaysSmall() {
        assertThat(EMK.stream()
                        .filter(type -> type.isTopLevelClass() && isApi(type))
                        .map(JavaClass::getSimpleName))
                .hasSizeLessThanOrEqualTo(140);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.emk.(**)").should().beFreeOfCycles().check(EMK);
    }

    @Test
    void decisionsDoNoIoStartNoThreadAndReadNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage("io.emk.model..", "io.emk.topsis..")
                .should()
                .accessTargetWhere(DescribedPredicate.describe("impure", LayeringTest::isImpure))
                .check(EMK);
    }

    private static boolean isImpure(JavaAccess<?> access) {
        String owner = access.getTargetOwner().getName();
        // A caller's executor may run a large pass, and waiting for it restores the interrupt flag.
        boolean waitsForCallersExecutor = owner.equals("java.lang.Thread")
                && (access.getName().equals("currentThread") || access.getName().equals("interrupt"));
        return (IMPURE_CLASS.matcher(owner).matches() && !waitsForCallersExecutor)
                || IMPURE_MEMBER.matcher(access.getTarget().getFullName()).matches();
    }

    @Test
    void thePublicApiShowsNoInternalType() {
        assertThat(EMK.stream()
                        .filter(LayeringTest::isApi)
                        .flatMap(type -> type.getMembers().stream())
                        // The compiler's bridges, and what fabric8 and Java Operator SDK call, are not for a host to
                        // call.
                        .filter(member -> !member.getModifiers().contains(JavaModifier.SYNTHETIC))
                        .filter(member -> !member.getName()
                                .matches("initSpec|initStatus|reconcile|prepareEventSources|updateErrorStatus|cleanup"))
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                                || member.getModifiers().contains(JavaModifier.PROTECTED))
                        .filter(member -> member.getAllInvolvedRawTypes().stream()
                                .anyMatch(type -> type.getName().matches("io\\.emk\\..*\\.internal\\..*"))))
                .isEmpty();
    }

    private static boolean isApi(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && !type.getName().matches(".*\\.(internal|cli|examples|bench)\\..*")
                && type.getEnclosingClass().map(LayeringTest::isApi).orElse(true);
    }

    @ParameterizedTest
    @ValueSource(classes = {Topsis.class, Resources.class, Plan.class})
    void aModuleExportsEveryPackageButTheInternalOnes(Class<?> member) throws URISyntaxException {
        Path location = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        ModuleDescriptor module =
                ModuleFinder.of(location).findAll().iterator().next().descriptor();

        assertThat(module.exports().stream().filter(each -> !each.isQualified()).map(ModuleDescriptor.Exports::source))
                .containsExactlyInAnyOrderElementsOf(module.packages().stream()
                        .filter(name -> !name.contains(".internal"))
                        .toList());
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(EMK.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }
}

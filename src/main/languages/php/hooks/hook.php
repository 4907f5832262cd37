<?php
// Runs before every PHP script of a check, and has PHPUnit log each test. Its TeamCity log is written as it goes,
// and leaves the project's own JUnit log alone.
(static function () {
    $arguments = $_SERVER['argv'] ?? [];
    $claimed = (string) getenv('GOALPOST_REPORTING');
    if (!preg_match('~^(phpunit|pest)([-\d.]*\.phar)?$~', basename($arguments[0] ?? '')) || strpos($claimed, __DIR__) !== false) {
        return;
    }
    if (preg_grep('~^--(log-teamcity|version|help|list-|generate-|migrate-|check-|parallel)~', $arguments)) {
        return;
    }
    // What the tests themselves start is not reported.
    putenv('GOALPOST_REPORTING=' . $claimed . __DIR__);
    $log = sprintf('%s/phpunit-%.0f-%d.log', dirname(__DIR__), microtime(true) * 1000, getmypid());
    touch($log);
    array_splice($_SERVER['argv'], 1, 0, ['--log-teamcity', $log]);

    register_shutdown_function(static function () use ($log) {
        $error = error_get_last();
        if (!$error || !($error['type'] & (E_ERROR | E_PARSE | E_COMPILE_ERROR))) {
            return;
        }
        // Before the first test, the file that was loading is at fault, wherever the error shows.
        $isLoading = strpos(file_get_contents($log), '[testStarted') === false;
        $loaded = $isLoading ? preg_grep('~Test\.php$~', get_included_files()) : [];
        file_put_contents($log, "\nbroken " . (end($loaded) ?: $error['file']) . "\n", FILE_APPEND);
    });
})();

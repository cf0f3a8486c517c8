# The report.


rule html_report:
    """One offline page: scores, wrong answers, words, rules, and what made them."""
    input:
        unpack(report_inputs),
        stamp=stamp("html_report", report_settings),
    output:
        page=f"{RESULTS}/report.html",
    log:
        f"{LOGS}/html_report.log",
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=2000,
    script:
        "../scripts/html_report.py"

package io.nightshift.se.internal;

import org.hibernate.community.dialect.SQLiteSqlAstTranslator;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.JdbcMappingContainer;
import org.hibernate.query.sqm.ComparisonOperator;
import org.hibernate.sql.ast.tree.Statement;
import org.hibernate.sql.ast.tree.expression.Any;
import org.hibernate.sql.ast.tree.expression.Every;
import org.hibernate.sql.ast.tree.expression.Expression;
import org.hibernate.sql.ast.tree.predicate.BetweenPredicate;
import org.hibernate.sql.exec.spi.JdbcOperation;
import org.hibernate.type.SqlTypes;

/** Compares timestamps as moments. As text, {@code 2026-01-31 22:00} would come before {@code 2026-01-31T09:00}. */
final class TimeComparingTranslator<T extends JdbcOperation> extends SQLiteSqlAstTranslator<T> {
    TimeComparingTranslator(SessionFactoryImplementor factory, Statement statement) {
        super(factory, statement);
    }

    @Override
    protected void renderComparison(Expression left, ComparisonOperator operator, Expression right) {
        if (!isTimestamp(left)
                || right instanceof Any
                || right instanceof Every
                || operator == ComparisonOperator.DISTINCT_FROM
                || operator == ComparisonOperator.NOT_DISTINCT_FROM) {
            super.renderComparison(left, operator, right);
            return;
        }
        microseconds(left);
        appendSql(operator.sqlText());
        microseconds(right);
    }

    @Override
    public void visitBetweenPredicate(BetweenPredicate between) {
        if (!isTimestamp(between.getExpression())) {
            super.visitBetweenPredicate(between);
            return;
        }
        microseconds(between.getExpression());
        appendSql(between.isNegated() ? " not between " : " between ");
        microseconds(between.getLowerBound());
        appendSql(" and ");
        microseconds(between.getUpperBound());
    }

    private static boolean isTimestamp(Expression expression) {
        JdbcMappingContainer type = expression.getExpressionType();
        return type != null
                && type.getJdbcTypeCount() == 1
                && type.getSingleJdbcMapping().getJdbcType().getJdbcTypeCode() == SqlTypes.TIMESTAMP;
    }

    /** SQLite's own functions stop at milliseconds, so the fraction is read from the text, where it begins at 20. */
    private void microseconds(Expression time) {
        appendSql("(unixepoch(");
        time.accept(this);
        appendSql(")*1000000+iif(substr(");
        time.accept(this);
        appendSql(",20,1)='.',cast(round(cast(substr(");
        time.accept(this);
        appendSql(",20) as real)*1000000) as integer),0))");
    }
}
